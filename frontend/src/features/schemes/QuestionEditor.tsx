import { ArrowUp, Plus, X } from "lucide-react";
import { Button, IconButton } from "@/ui/Button";
import { Select, TextArea, TextField } from "@/ui/Fields";
import type { Label, Question, Scheme } from "@/ui/labelling/answers";
import { Card, Grid, Row } from "@/ui/Layout";
import { Table } from "@/ui/Table";

const KINDS = [
  { value: "many", label: "Any number of labels" },
  { value: "one", label: "Exactly one label" },
  { value: "scale", label: "One step on a scale" },
];
const BLANK: Label = { key: "", name: "", definition: "", example: "" };

export function blankQuestion(): Question {
  return {
    key: "",
    name: "",
    description: "",
    multi_label: true,
    ordered: false,
    labels: [BLANK, BLANK],
  };
}

/** A new part takes its name as its key. An old one keeps its key, however it is renamed. */
export function withKeys(scheme: Scheme): Scheme {
  const keyed = <Part extends { key: string; name: string }>(part: Part) => ({
    ...part,
    key: part.key || part.name,
  });
  return {
    ...scheme,
    questions: scheme.questions.map((question) => ({
      ...keyed(question),
      labels: question.labels.map(keyed),
    })),
  };
}

interface Props {
  question: Question;
  onChange: (question: Question) => void;
  onRemove?: () => void;
}

export function QuestionEditor({ question, onChange, onRemove }: Props) {
  const set = (changes: Partial<Question>) => onChange({ ...question, ...changes });
  const { labels } = question;
  const field = (name: keyof Label, label: Label, index: number) => ({
    hideLabel: true,
    label: `Label ${index + 1}: ${name}`,
    value: label[name],
    onChange: (value: string) => set({ labels: labels.with(index, { ...label, [name]: value }) }),
  });
  const without = (index: number) => labels.toSpliced(index, 1);
  return (
    <Card>
      <Grid min={14}>
        <TextField
          label="Question or aspect"
          required
          maxLength={200}
          value={question.name}
          onChange={(name) => set({ name })}
        />
        <Select
          label="Annotators choose"
          options={KINDS}
          value={question.multi_label ? "many" : question.ordered ? "scale" : "one"}
          onChange={(kind) => set({ multi_label: kind === "many", ordered: kind === "scale" })}
        />
        <TextField
          label="Instruction (optional)"
          value={question.description}
          onChange={(description) => set({ description })}
        />
      </Grid>
      <Table
        label={`Labels of ${question.name}`}
        rows={labels}
        columns={[
          {
            header: "Label",
            width: "22%",
            cell: (label, index) => (
              <TextField required maxLength={200} {...field("name", label, index)} />
            ),
          },
          {
            header: "Definition",
            cell: (label, index) => <TextArea rows={2} {...field("definition", label, index)} />,
          },
          {
            header: "Example",
            cell: (label, index) => <TextArea rows={2} {...field("example", label, index)} />,
          },
          {
            header: "Actions",
            kind: "actions",
            width: "6rem",
            cell: (label, index) => (
              <>
                <IconButton
                  size="small"
                  icon={ArrowUp}
                  label="Move up"
                  disabled={!index}
                  onClick={() => set({ labels: without(index).toSpliced(index - 1, 0, label) })}
                />
                <IconButton
                  size="small"
                  icon={X}
                  label="Remove label"
                  onClick={() => set({ labels: without(index) })}
                />
              </>
            ),
          },
        ]}
      />
      <Row justify="space-between">
        <Button size="small" icon={Plus} onClick={() => set({ labels: [...labels, BLANK] })}>
          Add a label
        </Button>
        {onRemove && (
          <Button size="small" variant="quiet" onClick={onRemove}>
            Remove this question
          </Button>
        )}
      </Row>
    </Card>
  );
}
