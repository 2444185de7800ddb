import { lazy } from "react";
import type { PanelEntry } from "@/ui/registry";

const cards = () => import("./DetectionCards");

export const panels: PanelEntry[] = [
  { place: "study-analysis", order: 40, component: lazy(() => import("./PhenomenaCard")) },
  {
    place: "study-analysis",
    order: 50,
    component: lazy(async () => ({ default: (await cards()).OnStudy })),
  },
  {
    place: "dataset-analysis",
    order: 20,
    component: lazy(async () => ({ default: (await cards()).OnDataset })),
  },
  { place: "pair", component: lazy(() => import("./Findings")) },
];
