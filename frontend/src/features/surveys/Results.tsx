import { useState } from "react";
import { useNavigate } from "react-router";
import { call } from "@/api/client";
import { useAction, useGet } from "@/api/hooks";
import { ActionButton } from "@/ui/ActionButton";
import { ButtonLink } from "@/ui/ButtonLink";
import { Checkbox } from "@/ui/Choices";
import { NumberField, TextField } from "@/ui/Fields";
import { Form, useFields } from "@/ui/Form";
import { count, number } from "@/ui/format";
import { Card, Grid, Muted, Row, Section, Stack } from "@/ui/Layout";
import { projectAddress, surveyAddress } from "@/ui/research/addresses";
import { AnalysisCard } from "@/ui/research/AnalysisCard";
import { DownloadButtons } from "@/ui/research/DownloadButtons";
import { ReportList } from "@/ui/research/ReportList";
import { toast } from "@/ui/Toasts";
import { change, pathOf, type Survey } from "./survey";

const RULES = {
  incomplete: "Did not finish",
  non_native: "Not a native speaker",
  failed_checks: "Failed an attention check",
  too_fast: "Too fast",
};

export function Results({ survey }: { survey: Survey }) {
  const [chosen, setChosen] = useState("");
  const rules = useFields(survey.rules);
  const body = { questions: chosen.match(/\d+/g)?.map(Number) ?? [] };
  const formats = {
    long: "A row for each answer",
    wide: "A row for each respondent",
    ...(survey.completion_code && { prolific: "Prolific ids" }),
  };
  return (
    <Stack gap={6}>
      <Grid min={24}>
        <Stack>
          <AnalysisCard
            title="The verdict"
            description="Agreement with the source’s gold and among the respondents, the disputed pairs, and signs of fatigue."
            submit="Make the report"
            start={async () => {
              // The report follows the rules on screen, applied or not.
              if (JSON.stringify(rules.values) !== JSON.stringify(survey.rules)) {
                await change(survey, { rules: rules.values });
              }
              return call("post", "/api/v1/surveys/{survey_id}/report/", {
                ...pathOf(survey),
                body,
              });
            }}
          >
            <TextField
              label="Kappas for a subset of questions (optional)"
              placeholder="13, 17, 20"
              pattern="[0-9, ]*"
              value={chosen}
              onChange={setChosen}
            />
          </AnalysisCard>
          <Control survey={survey} />
        </Stack>
        <Exclusions survey={survey} {...rules} />
      </Grid>
      <Section title="Raw answers, as CSV">
        <DownloadButtons path={`surveys/${survey.id}/export/`} formats={formats} />
      </Section>
      <Section title="Earlier reports">
        <ReportList of={{ survey: survey.id }} empty={<Muted>None yet.</Muted>} />
      </Section>
    </Stack>
  );
}

interface ExclusionsProps {
  survey: Survey;
  values: Survey["rules"];
  set: (changes: Partial<Survey["rules"]>) => void;
}

function Exclusions({ survey, values, set }: ExclusionsProps) {
  const tally = useGet("/api/v1/surveys/{survey_id}/tally/", pathOf(survey)).data;
  const save = useAction(
    () => change(survey, { rules: values }),
    () => toast("Saved. Nothing was erased."),
  );
  return (
    <Card
      title="Leave out"
      description={
        tally && `${number(tally.counted)} of ${count(survey.begun, "respondent")} count now.`
      }
    >
      <Form action={save} submit="Apply rules" variant="default">
        {(Object.keys(RULES) as (keyof typeof RULES)[]).map((rule) => (
          <Checkbox
            key={rule}
            label={`${RULES[rule]} (${number(tally?.rule_counts[rule] ?? 0)})`}
            checked={values[rule]}
            onChange={(on) => set({ [rule]: on })}
          />
        ))}
        <Grid min={11}>
          <NumberField
            label="Too fast: median under (s)"
            min={0}
            step="any"
            value={values.least_seconds}
            onChange={(seconds) => set({ least_seconds: seconds ?? 0 })}
          />
          <NumberField
            label="Disputed: agreement under (%)"
            min={0}
            max={100}
            value={Math.round(100 * values.disputed_below)}
            onChange={(share) => set({ disputed_below: (share ?? 0) / 100 })}
          />
        </Grid>
      </Form>
    </Card>
  );
}

function Control({ survey }: { survey: Survey }) {
  const navigate = useNavigate();
  const other = survey.control ?? survey.control_of;
  return (
    <Card
      title="Control survey"
      description="The same pairs in the source language tell a bad translation from a pair that was always ambiguous."
    >
      <Row>
        {other ? (
          <ButtonLink to={surveyAddress({ ...survey, id: other })}>
            {survey.control ? "Go to the control" : "Go to the translation’s survey"}
          </ButtonLink>
        ) : (
          <>
            <ActionButton
              run={() => call("post", "/api/v1/surveys/{survey_id}/control/", pathOf(survey))}
              onDone={(control) => navigate(`${surveyAddress(control)}/design`)}
            >
              Make a control survey
            </ActionButton>
            <ButtonLink
              variant="quiet"
              to={`${projectAddress(survey.project)}/surveys/import?control_of=${survey.id}`}
            >
              Upload its answers
            </ButtonLink>
          </>
        )}
      </Row>
    </Card>
  );
}
