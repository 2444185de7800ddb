import { lazy } from "react";
import type { PanelEntry } from "@/ui/registry";

const place = "study-analysis";

export const panels: PanelEntry[] = [
  { place, order: 10, component: lazy(() => import("./AgreementCard")) },
  { place, order: 20, component: lazy(() => import("./QualityCard")) },
  { place, order: 30, component: lazy(() => import("./RoundsCard")) },
];
