import { Plus } from "lucide-react";
import { call, type Schemas } from "@/api/client";
import { useAction, useGet } from "@/api/hooks";
import { useStudy } from "@/api/scope";
import { ActionButton } from "@/ui/ActionButton";
import { NumberField } from "@/ui/Fields";
import { Form, useFields } from "@/ui/Form";
import { DialogButton } from "@/ui/FormDialog";
import { Card, Muted, Section, Stack } from "@/ui/Layout";
import { PairText } from "@/ui/PairText";
import { AnswerLabels } from "@/ui/research/AnswerLabels";
import { Loaded } from "@/ui/States";
import { Table } from "@/ui/Table";
import { toast } from "@/ui/Toasts";
import { KnownAnswerDialog } from "./KnownAnswerDialog";

type Known = Schemas["KnownAnswer"];

const KINDS = {
  practice: {
    title: "Practice pairs",
    description:
      "Everyone labels these first, and sees the known answer and your explanation after each.",
  },
  check: {
    title: "Hidden checks",
    description:
      "Mixed into the real work, and not to be told from it. They stay out of the agreement figures.",
  },
};

export default function KnownAnswers() {
  const path = { study_id: useStudy().id };
  return (
    <Loaded query={useGet("/api/v1/studies/{study_id}/known-answers/", { path })}>
      {(known) => (
        <Stack gap={6}>
          <OfKind kind="practice" known={known} />
          {known.some(({ kind }) => kind === "practice") && <PassMark />}
          <OfKind kind="check" known={known} />
        </Stack>
      )}
    </Loaded>
  );
}

function OfKind({ kind, known }: { kind: Known["kind"]; known: Known[] }) {
  const study = useStudy();
  const remove = (item_id: number) =>
    call("delete", "/api/v1/studies/{study_id}/known-answers/{item_id}/", {
      path: { study_id: study.id, item_id },
    });
  return (
    <Section
      {...KINDS[kind]}
      actions={
        <DialogButton
          icon={Plus}
          dialog={(close) => <KnownAnswerDialog kind={kind} onClose={close} />}
        >
          Add a {kind} pair
        </DialogButton>
      }
    >
      <Table
        label={KINDS[kind].title}
        rows={known.filter((each) => each.kind === kind)}
        empty={<Muted>None yet.</Muted>}
        columns={[
          {
            header: "Pair",
            width: "50%",
            cell: ({ pair }) => (
              <PairText size="small" text={pair.text} hypothesis={pair.hypothesis} />
            ),
          },
          {
            header: "Known answer",
            cell: (row) => (
              <Stack gap={1}>
                <AnswerLabels scheme={study.definition} answer={row.expected} />
                <Muted>{row.explanation}</Muted>
              </Stack>
            ),
          },
          {
            header: "Actions",
            kind: "actions",
            cell: (row) => (
              <>
                <DialogButton
                  size="small"
                  variant="quiet"
                  dialog={(close) => <KnownAnswerDialog kind={kind} known={row} onClose={close} />}
                >
                  Edit
                </DialogButton>
                <ActionButton size="small" variant="quiet" run={() => remove(row.id)}>
                  Remove
                </ActionButton>
              </>
            ),
          },
        ]}
      />
    </Section>
  );
}

function PassMark() {
  const study = useStudy();
  const { values, bind } = useFields({
    mark: study.pass_mark && Math.round(100 * study.pass_mark),
  });
  const body = { pass_mark: values.mark && values.mark / 100 };
  const save = useAction(
    () => call("patch", "/api/v1/studies/{study_id}/", { path: { study_id: study.id }, body }),
    () => toast("Saved."),
  );
  return (
    <Stack narrow>
      <Card>
        <Form action={save} submit="Save pass mark" variant="default">
          <NumberField
            label="Pass mark (%)"
            placeholder="None"
            min={0}
            max={100}
            hint="Whoever scores less gets no real pairs, unless you let them in. Sets of labels earn partial credit."
            {...bind("mark")}
          />
        </Form>
      </Card>
    </Stack>
  );
}
