import { lazy } from "react";
import type { PageEntry } from "@/ui/registry";
import { LinkPage } from "./LinkPage";

export const pages: PageEntry[] = [
  { place: "public", path: "join/:secret", component: LinkPage },
  { place: "public", path: "reset/:secret", component: LinkPage },
  { place: "account", path: "account", component: lazy(() => import("./AccountPage")) },
];
