import { CircleCheck } from "lucide-react";
import { useState } from "react";
import { call, type Schemas } from "@/api/client";
import { useAction, useGet } from "@/api/hooks";
import { Checkbox, RadioGroup } from "@/ui/Choices";
import { Badge } from "@/ui/Facts";
import { Select, TextArea, TextField } from "@/ui/Fields";
import { Form } from "@/ui/Form";
import { Card, Grid, Muted, Section, Stack } from "@/ui/Layout";
import { PairText } from "@/ui/PairText";
import { DownloadButtons } from "@/ui/research/DownloadButtons";
import { Unsaved } from "@/ui/research/Unsaved";
import { Empty, Loaded } from "@/ui/States";
import { Pager } from "@/ui/Table";
import { pathOf, type Survey } from "./survey";

type Request = Required<Schemas["SurveyDecisionRequest"]>;
const DECISIONS = [
  { value: "keep", label: "Keep" },
  { value: "fix", label: "Fix the translation" },
  { value: "relabel", label: "Relabel" },
  { value: "drop", label: "Drop" },
  { value: "", label: "Undecided" },
] as const;
type Gold = Request["gold"];
const TWO_WAY: Gold[] = ["entailment", "non-entailment"];
const THREE_WAY: Gold[] = ["entailment", "neutral", "contradiction"];
const limit = 20;

export function Decisions({ survey }: { survey: Survey }) {
  const [all, setAll] = useState(false);
  const [offset, setOffset] = useState(0);
  // By question number, and kept here so that paging and filtering lose none.
  const [drafts, setDrafts] = useState<Partial<Record<number, Request>>>({});
  return (
    <Loaded query={useGet("/api/v1/surveys/{survey_id}/tally/", pathOf(survey))}>
      {({ pairs }) => {
        const shown = pairs.filter((pair) => all || pair.disputed || pair.unclear || pair.decision);
        const threeWay = pairs.some(({ pair }) => THREE_WAY.indexOf(pair.gold as Gold) > 0);
        return (
          <Section
            title="The corrected data set"
            description="Your decisions apply to this download. What respondents saw is never altered."
            actions={
              <DownloadButtons
                path={`surveys/${survey.id}/corrected/`}
                formats={{ csv: "CSV", jsonl: "JSON Lines", xml: "RTE XML" }}
              />
            }
          >
            {Object.values(drafts).some(Boolean) && <Unsaved />}
            <Checkbox
              label="Show undisputed pairs too"
              checked={all}
              onChange={(on) => [setAll(on), setOffset(0)]}
            />
            {!shown.length && <Empty icon={CircleCheck} title="No pair is disputed or flagged" />}
            {shown.slice(offset, offset + limit).map((asked) => (
              <Decision
                key={asked.number}
                survey={survey}
                asked={asked}
                labels={threeWay ? THREE_WAY : TWO_WAY}
                draft={drafts[asked.number]}
                onDraft={(change) =>
                  setDrafts((old) => ({ ...old, [asked.number]: change(old[asked.number]) }))
                }
              />
            ))}
            <Pager count={shown.length} limit={limit} offset={offset} onChange={setOffset} />
          </Section>
        );
      }}
    </Loaded>
  );
}

interface DecisionProps {
  survey: Survey;
  asked: Schemas["AskedPair"];
  /** The gold labels that the data set uses. */
  labels: Gold[];
  draft?: Request;
  onDraft: (change: (old?: Request) => Request | undefined) => void;
}

function Decision({ survey, asked, labels, draft, onDraft }: DecisionProps) {
  const { pair, original, number, decision, note } = asked;
  const golds = labels.filter((gold) => gold !== pair.gold);
  const gold = golds[0];
  const values = draft ?? ({ ...pair, gold, ...asked.correction, decision, note } as Request);
  const bind = <Name extends keyof Request>(name: Name) => ({
    name,
    value: values[name],
    onChange: (value: Request[Name]) => onDraft((old) => ({ ...(old ?? values), [name]: value })),
  });
  const save = useAction(
    () =>
      call("put", "/api/v1/surveys/{survey_id}/decisions/{number}/", {
        path: { survey_id: survey.id, number },
        body: values,
      }).then(() => values),
    (sent) => onDraft((old) => (old === sent ? undefined : old)),
  );
  const votes = Object.entries(asked.votes).map((vote) => vote.join(" "));
  return (
    <Card
      title={`Question ${number}: ${asked.name}`}
      description={`Gold: ${pair.gold}. ${asked.agreed} of ${asked.answered} agreed (${votes.join(", ")}). Flagged as unclear: ${asked.unclear}.`}
      actions={
        <>
          {asked.control && <Badge tone="warning">{asked.control}</Badge>}
          {draft && <Badge tone="warning">Not recorded yet</Badge>}
          {decision && <Badge tone="success">Decided: {decision}</Badge>}
        </>
      }
    >
      <Grid min={20}>
        <PairText size="small" text={pair.text} hypothesis={pair.hypothesis} />
        {original && (
          <PairText size="small" text={original.text} hypothesis={original.hypothesis} />
        )}
      </Grid>
      {asked.comments.length > 0 && (
        <Stack gap={1}>
          {asked.comments.map((comment, index) => (
            <Muted key={index}>“{comment}”</Muted>
          ))}
        </Stack>
      )}
      <Form action={save} submit="Record decision" variant="default">
        <RadioGroup
          label={`Decision on question ${number}`}
          hideLabel
          layout="row"
          options={DECISIONS}
          {...bind("decision")}
        />
        {values.decision === "fix" && (
          <Grid min={20}>
            <TextArea label="Corrected text" required {...bind("text")} />
            <TextArea label="Corrected hypothesis" required {...bind("hypothesis")} />
          </Grid>
        )}
        {values.decision === "relabel" && (
          <Select
            label="New gold label"
            options={golds.map((value) => ({ value, label: value }))}
            {...bind("gold")}
          />
        )}
        {values.decision && <TextField label="Reason (optional)" {...bind("note")} />}
      </Form>
    </Card>
  );
}
