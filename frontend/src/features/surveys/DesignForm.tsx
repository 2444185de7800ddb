import { useQuery } from "@tanstack/react-query";
import { Plus, X } from "lucide-react";
import { useLayoutEffect, useState } from "react";
import { useAction } from "@/api/hooks";
import { closestLanguage, LANGUAGES, textsOf } from "@/i18n/translations";
import { Button, IconButton } from "@/ui/Button";
import { Checkbox, RadioGroup } from "@/ui/Choices";
import { NumberField, Select, TextArea, TextField } from "@/ui/Fields";
import { Form, useFields } from "@/ui/Form";
import { languageInEnglish } from "@/ui/format";
import { Card, Grid, Row, Stack } from "@/ui/Layout";
import { Notice } from "@/ui/Notice";
import { Unsaved } from "@/ui/research/Unsaved";
import { Table } from "@/ui/Table";
import { toast } from "@/ui/Toasts";
import { BackgroundEditor } from "./BackgroundEditor";
import { change, type Survey } from "./survey";

type Design = Survey["design"];
const WAYS = [
  { value: false, label: "Yes or no" },
  { value: true, label: "Entailment, neutral or contradiction" },
];
const ORDERS = [
  { value: true, label: "Random for each person" },
  { value: false, label: "The same for everyone" },
];

interface Props {
  survey: Survey;
  onUnsaved: (unsaved: boolean) => void;
}

export function DesignForm({ survey, onUnsaved }: Props) {
  const { values, set, bind } = useFields(survey.design);
  const [saved, setSaved] = useState(values);
  const frozen = survey.begun > 0;
  const unsaved = values !== saved && !frozen;
  useLayoutEffect(() => {
    onUnsaved(unsaved);
    return () => onUnsaved(false);
  }, [unsaved, onUnsaved]);
  const language = closestLanguage([values.language]);
  const texts = useQuery({ queryKey: ["texts", language], queryFn: () => textsOf(language) }).data
    ?.survey;
  const save = useAction(
    async () => {
      await change(survey, {
        design: {
          ...values,
          background: values.background.map((each) => ({
            ...each,
            choices: each.choices.filter((choice) => choice.trim()),
          })),
        },
      });
      setSaved(values);
    },
    () => toast("Saved. Preview it, then open the survey."),
  );
  const usual = {
    consent: texts?.consent,
    instructions: texts && texts.instructions + (values.three_way ? texts.threeWay : ""),
  };
  const prose = (name: keyof typeof usual) => ({
    ...bind(name),
    rows: 9,
    value: values[name] || (usual[name] ?? ""),
    hint: "Markdown. Empty it to get the default back.",
  });
  return (
    <Form id="design" action={save} submit="Save design" disabled={frozen}>
      {unsaved && <Unsaved />}
      {frozen && <Notice>People have answered, so the design is frozen.</Notice>}
      <fieldset disabled={frozen}>
        <Stack>
          <Card title="Questions">
            <Grid min={14}>
              <Select
                label="Language of the screens"
                options={LANGUAGES.map((value) => ({ value, label: languageInEnglish(value) }))}
                value={language}
                onChange={(code) => set({ language: code })}
              />
              <NumberField
                label="Pairs for each respondent"
                required
                min={1}
                max={500}
                value={values.per_person || null}
                onChange={(each) => set({ per_person: each ?? 0 })}
              />
            </Grid>
            <Grid min={14}>
              <RadioGroup label="Answers" options={WAYS} {...bind("three_way")} />
              <RadioGroup label="Order" options={ORDERS} {...bind("shuffled")} />
            </Grid>
            <Checkbox
              label="Repeat the instruction halfway"
              checked={values.reminder}
              onChange={(reminder) => set({ reminder })}
            />
            <Checkbox
              label="Let respondents flag a sentence as unclear, with a comment"
              checked={values.unclear_flag}
              onChange={(unclear_flag) => set({ unclear_flag })}
            />
          </Card>
          <Card title="Texts">
            <Grid min={22}>
              <TextArea label="Consent" lang={language} {...prose("consent")} />
              <TextArea label="Instructions" lang={language} {...prose("instructions")} />
            </Grid>
          </Card>
          <BackgroundEditor
            questions={values.background}
            usual={texts?.background}
            onChange={(background) => set({ background })}
          />
          <Checks design={values} example={texts?.check} onChange={(checks) => set({ checks })} />
        </Stack>
      </fieldset>
    </Form>
  );
}

interface ChecksProps {
  design: Design;
  example?: { text: string; hypothesis: string };
  onChange: (checks: Design["checks"]) => void;
}

function Checks({ design: { checks, three_way }, example, onChange }: ChecksProps) {
  type Check = (typeof checks)[number];
  const verdicts: Check["expected"][] = three_way
    ? ["entailment", "neutral", "contradiction"]
    : ["entailment", "non-entailment"];
  const field = <Name extends keyof Check>(name: Name, check: Check, index: number) => ({
    label: `Check ${index + 1}: ${name}`,
    hideLabel: true,
    required: true,
    value: check[name],
    onChange: (value: Check[Name]) => onChange(checks.with(index, { ...check, [name]: value })),
  });
  const fresh: Check = {
    text: "",
    hypothesis: "",
    expected: "entailment",
    ...(!checks.length && example),
  };
  return (
    <Card
      title="Attention checks"
      description="Easy pairs, spread among the others. Failing one can exclude a respondent."
    >
      {checks.length > 0 && (
        <Table
          label="List of attention checks"
          rows={checks}
          columns={[
            {
              header: "Text",
              cell: (check, index) => <TextField {...field("text", check, index)} />,
            },
            {
              header: "Hypothesis",
              cell: (check, index) => <TextField {...field("hypothesis", check, index)} />,
            },
            {
              header: "Expected",
              cell: (check, index) => (
                <Select
                  options={verdicts.map((value) => ({ value, label: value }))}
                  {...field("expected", check, index)}
                />
              ),
            },
            {
              header: "Actions",
              kind: "actions",
              cell: (_, index) => (
                <IconButton
                  icon={X}
                  label="Remove check"
                  onClick={() => onChange(checks.toSpliced(index, 1))}
                />
              ),
            },
          ]}
        />
      )}
      <Row>
        <Button icon={Plus} onClick={() => onChange([...checks, fresh])}>
          Add a check
        </Button>
      </Row>
    </Card>
  );
}
