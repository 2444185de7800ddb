import { Eye, Play } from "lucide-react";
import { useState } from "react";
import { useNavigate, useParams } from "react-router";
import { useGet } from "@/api/hooks";
import { ActionButton } from "@/ui/ActionButton";
import { Button, ButtonAnchor } from "@/ui/Button";
import { count } from "@/ui/format";
import { Page } from "@/ui/Page";
import { projectAddress, surveyAddress } from "@/ui/research/addresses";
import { Loaded } from "@/ui/States";
import { Tabs } from "@/ui/Tabs";
import { Decisions } from "./Decisions";
import { DesignForm } from "./DesignForm";
import { Fieldwork } from "./Fieldwork";
import { Results } from "./Results";
import { change, SurveyBadge, type Survey } from "./survey";

const TABS = [
  { path: "", label: "Fieldwork", View: Fieldwork },
  { path: "design", label: "Design", View: DesignForm },
  { path: "results", label: "Results", View: Results },
  { path: "decisions", label: "Decisions", View: Decisions },
];

export default function SurveyPage() {
  const { surveyId, tab = "" } = useParams();
  const query = useGet(
    "/api/v1/surveys/{survey_id}/",
    { path: { survey_id: Number(surveyId) } },
    { poll: (survey) => !!survey?.is_open && 5000 },
  );
  const [unsaved, setUnsaved] = useState(false);
  const View = TABS.find(({ path }) => path === tab)?.View ?? Fieldwork;
  return (
    <Loaded query={query}>
      {(survey) => (
        <Page
          title={survey.name}
          badges={<SurveyBadge survey={survey} />}
          description={`${count(survey.pair_count, "pair")} of ${survey.dataset_name}`}
          back={{ to: `${projectAddress(survey.project)}/surveys`, label: "Surveys" }}
          actions={
            // Opening or previewing now would show the design as it was before.
            unsaved ? (
              <Button type="submit" form="design" variant="primary">
                Save changes
              </Button>
            ) : (
              !survey.imported && <Steering survey={survey} />
            )
          }
        >
          <Tabs
            label="Survey"
            tabs={TABS.filter(({ path }) => path !== "design" || !survey.imported).map(
              ({ path, label }) => ({
                to: surveyAddress(survey) + (path && `/${path}`),
                label,
                end: true,
              }),
            )}
          />
          <View key={survey.id} survey={survey} onUnsaved={setUnsaved} />
        </Page>
      )}
    </Loaded>
  );
}

function Steering({ survey }: { survey: Survey }) {
  const navigate = useNavigate();
  const expired = !!survey.closes_at && new Date(survey.closes_at) < new Date();
  return (
    <>
      <ButtonAnchor icon={Eye} href={`/s/preview/${survey.id}`} target="_blank">
        Preview
      </ButtonAnchor>
      {survey.is_open ? (
        <ActionButton run={() => change(survey, { state: "closed" })} done="The survey is closed.">
          Close survey
        </ActionButton>
      ) : (
        <ActionButton
          variant="primary"
          icon={Play}
          run={() =>
            change(survey, { state: "open", closes_at: expired ? null : survey.closes_at })
          }
          onDone={() => navigate(surveyAddress(survey))}
        >
          Open survey
        </ActionButton>
      )}
    </>
  );
}
