import { lazy } from "react";
import type { PanelEntry } from "@/ui/registry";

export const panels: PanelEntry[] = [
  { place: "study-analysis", order: 40, component: lazy(() => import("./PhenomenaCard")) },
];
