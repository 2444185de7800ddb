import { lazy } from "react";
import type { PanelEntry } from "@/ui/registry";

export const panels: PanelEntry[] = [
  { place: "study-analysis", order: 10, component: lazy(() => import("./AgreementCard")) },
];
