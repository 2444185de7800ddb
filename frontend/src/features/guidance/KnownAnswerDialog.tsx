import { useState } from "react";
import { call, type Schemas } from "@/api/client";
import { useAction, useGet } from "@/api/hooks";
import { useStudy } from "@/api/scope";
import { Button } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { TextArea, TextField } from "@/ui/Fields";
import { useFields } from "@/ui/Form";
import { FormDialog } from "@/ui/FormDialog";
import { withChoice } from "@/ui/labelling/answers";
import { LabelBoard } from "@/ui/labelling/LabelBoard";
import { Muted, Stack } from "@/ui/Layout";
import { PairText } from "@/ui/PairText";
import { Pager, Table } from "@/ui/Table";
import { useSettled } from "@/ui/useSettled";

interface Props {
  kind: Schemas["KnownAnswer"]["kind"];
  known?: Schemas["KnownAnswer"];
  onClose: () => void;
}

const limit = 5;

export function KnownAnswerDialog({ kind, known, onClose }: Props) {
  const study = useStudy();
  const [pair, setPair] = useState(known?.pair);
  const { values, set, bind } = useFields({
    expected: known?.expected ?? {},
    explanation: known?.explanation ?? "",
  });
  const body = { ...values, kind, pair: pair?.id ?? 0 };
  const save = useAction(
    () =>
      call("post", "/api/v1/studies/{study_id}/known-answers/", {
        path: { study_id: study.id },
        body,
      }),
    onClose,
  );
  if (!pair) return <PairChoice onChoose={setPair} onClose={onClose} />;
  return (
    <FormDialog wide title="The known answer" onClose={onClose} action={save} submit="Save">
      <PairText text={pair.text} hypothesis={pair.hypothesis} />
      <LabelBoard
        scheme={study.definition}
        answer={values.expected}
        onChoose={(choice) => set({ expected: withChoice(values.expected, choice) })}
      />
      {kind === "practice" && <TextArea label="Explanation" {...bind("explanation")} />}
    </FormDialog>
  );
}

function PairChoice(props: { onChoose: (pair: Schemas["Pair"]) => void; onClose: () => void }) {
  const { values, set } = useFields({ search: "", offset: 0 });
  const query = { ...values, search: useSettled(values.search), limit };
  const page = useGet(
    "/api/v1/datasets/{dataset_id}/pairs/",
    { path: { dataset_id: useStudy().dataset }, query },
    { keep: true },
  ).data;
  return (
    <Dialog wide title="Choose a pair" onClose={props.onClose}>
      <Stack>
        <TextField
          label="Search"
          type="search"
          hint="A pair of the study itself stops being real work."
          value={values.search}
          onChange={(search) => set({ search, offset: 0 })}
        />
        <Table
          label="Pairs to choose from"
          rows={page?.results ?? []}
          empty={<Muted>No pair matches.</Muted>}
          columns={[
            {
              header: "Pair",
              cell: (pair) => (
                <PairText size="small" text={pair.text} hypothesis={pair.hypothesis} />
              ),
            },
            { header: "Gold", kind: "nowrap", cell: (pair) => pair.gold },
            {
              header: "Actions",
              kind: "actions",
              cell: (pair) => (
                <Button size="small" onClick={() => props.onChoose(pair)}>
                  Choose
                </Button>
              ),
            },
          ]}
        />
        <Pager
          count={page?.count ?? 0}
          limit={limit}
          offset={values.offset}
          onChange={(offset) => set({ offset })}
        />
      </Stack>
    </Dialog>
  );
}
