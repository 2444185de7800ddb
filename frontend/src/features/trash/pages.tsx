import { lazy } from "react";
import type { PageEntry } from "@/ui/registry";

export const pages: PageEntry[] = [
  { place: "account", path: "deleted", component: lazy(() => import("./TrashPage")) },
];
