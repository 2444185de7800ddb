import { useState } from "react";
import { useNavigate } from "react-router";
import { call } from "@/api/client";
import { useAction, useGet } from "@/api/hooks";
import { useStudy } from "@/api/scope";
import { Checkbox } from "@/ui/Choices";
import { Facts } from "@/ui/Facts";
import { Select, TextField } from "@/ui/Fields";
import { Form, useFields } from "@/ui/Form";
import { percent } from "@/ui/format";
import { DialogButton, FormDialog } from "@/ui/FormDialog";
import { Card, Stack } from "@/ui/Layout";
import { projectAddress, studyAddress } from "@/ui/research/addresses";
import { DeleteCard } from "@/ui/research/DeleteCard";
import { useProjectPath } from "@/ui/research/useProjectPath";
import { toast } from "@/ui/Toasts";
import { ALL_PAIRS, PairSelection, type Selection } from "./PairSelection";

export default function StudySettings() {
  const study = useStudy();
  const { values, bind } = useFields({ name: study.name });
  const rename = useAction(
    () =>
      call("patch", "/api/v1/studies/{study_id}/", { path: { study_id: study.id }, body: values }),
    () => toast("Saved."),
  );
  return (
    <Stack narrow>
      <Card>
        <Facts
          items={[
            [
              "Annotators for each pair",
              `${study.annotators_per_pair}, on ${percent(study.overlap)} of the pairs`,
            ],
            ["One more where they differ", study.tiebreak ? "Yes" : "No"],
          ]}
        />
        <Form action={rename} submit="Rename" variant="default">
          <TextField label="Name" required maxLength={200} {...bind("name")} />
        </Form>
      </Card>
      <Card
        title="Next round"
        description="A paused copy with the same annotators, guidelines and practice, and no answers. Its analysis shows which labels’ agreement changed."
        actions={
          <DialogButton dialog={(close) => <NewRound onClose={close} />}>New round…</DialogButton>
        }
      />
      <DeleteCard
        kind="study"
        noun="study"
        id={study.id}
        name={study.name}
        then={`${projectAddress(study.project)}/studies`}
      >
        Its answers and reports go with it.
      </DeleteCard>
    </Stack>
  );
}

function NewRound({ onClose }: { onClose: () => void }) {
  const study = useStudy();
  const navigate = useNavigate();
  const schemes = useGet("/api/v1/projects/{project_id}/schemes/", useProjectPath()).data ?? [];
  const dataset = useGet("/api/v1/datasets/{dataset_id}/", {
    path: { dataset_id: study.dataset },
  }).data;
  const { values, bind } = useFields({ name: `${study.name}, next round`, scheme: study.scheme });
  const [selection, setSelection] = useState<Selection>();
  const start = useAction(
    () =>
      call("post", "/api/v1/studies/{study_id}/rounds/", {
        path: { study_id: study.id },
        body: { ...values, selection },
      }),
    (round) => navigate(`${studyAddress(round)}/guidelines`),
  );
  return (
    <FormDialog wide title="New round" onClose={onClose} action={start} submit="Create round">
      <TextField label="Name of the round" required maxLength={200} {...bind("name")} />
      <Select
        label="Scheme"
        options={schemes.map(({ id, definition, version }) => ({
          value: id,
          label: `${definition.name}, version ${version}`,
        }))}
        {...bind("scheme")}
      />
      <Checkbox
        label="The same pairs again"
        checked={!selection}
        onChange={(same) => setSelection(same ? undefined : { ...ALL_PAIRS, seed: study.id })}
      />
      {selection && dataset && (
        <PairSelection dataset={dataset} value={selection} onChange={setSelection} />
      )}
    </FormDialog>
  );
}
