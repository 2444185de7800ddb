import { lazy } from "react";
import type { PageEntry } from "@/ui/registry";

export const pages: PageEntry[] = [
  {
    place: "study",
    path: "releases",
    tab: "Releases",
    order: 70,
    component: lazy(() => import("./Releases")),
  },
];
