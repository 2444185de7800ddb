import { Tags } from "lucide-react";
import { lazy } from "react";
import type { PageEntry } from "@/ui/registry";

export const pages: PageEntry[] = [
  {
    place: "project",
    path: "schemes",
    tab: "Schemes",
    icon: Tags,
    order: 30,
    component: lazy(() => import("./SchemeList")),
  },
  { place: "project", path: "schemes/:schemeId", component: lazy(() => import("./SchemePage")) },
];
