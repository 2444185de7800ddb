import { call, type Schemas } from "@/api/client";
import { Badge } from "@/ui/Facts";

export type Survey = Schemas["Survey"];

export const pathOf = (survey: Survey) => ({ path: { survey_id: survey.id } });

export const change = (survey: Survey, body: Schemas["PatchedSurveyChangeRequest"]) =>
  call("patch", "/api/v1/surveys/{survey_id}/", { ...pathOf(survey), body });

export function SurveyBadge({ survey }: { survey: Schemas["SurveySummary"] }) {
  if (survey.imported) return <Badge>Uploaded answers</Badge>;
  if (survey.is_open) return <Badge tone="success">Open</Badge>;
  return survey.state === "draft" ? <Badge tone="warning">Draft</Badge> : <Badge>Closed</Badge>;
}
