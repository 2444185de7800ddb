import { MessagesSquare } from "lucide-react";
import { lazy } from "react";
import type { PageEntry } from "@/ui/registry";

const place = "project";

export const pages: PageEntry[] = [
  {
    place,
    path: "surveys",
    tab: "Surveys",
    icon: MessagesSquare,
    order: 50,
    component: lazy(() => import("./SurveyList")),
  },
  { place, path: "surveys/new", component: lazy(() => import("./NewSurvey")) },
  { place, path: "surveys/:surveyId/:tab?", component: lazy(() => import("./SurveyPage")) },
];
