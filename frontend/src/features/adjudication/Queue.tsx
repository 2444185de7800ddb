import { useIsMutating } from "@tanstack/react-query";
import { CircleCheck, Undo2 } from "lucide-react";
import { call, type Schemas } from "@/api/client";
import { useAction, useGet } from "@/api/hooks";
import { ActionButton } from "@/ui/ActionButton";
import { Button } from "@/ui/Button";
import { Select } from "@/ui/Fields";
import { useFields } from "@/ui/Form";
import { count, number } from "@/ui/format";
import { DialogButton, FormDialog } from "@/ui/FormDialog";
import { choicesOf } from "@/ui/labelling/answers";
import { useKeys } from "@/ui/labelling/useKeys";
import { Row, Stack } from "@/ui/Layout";
import { MergeField, type Merge } from "@/ui/research/MergeField";
import { Empty, Loaded } from "@/ui/States";
import { Pager } from "@/ui/Table";
import { toast } from "@/ui/Toasts";
import { Case } from "./Case";

type Path = { study_id: number };
const GROUPS = { disputed: "Disputed", unanimous: "Unanimous", decided: "Decided" };
type Group = keyof typeof GROUPS;

const bulk = (path: Path, body: Schemas["BulkRequest"]) =>
  call("post", "/api/v1/adjudication/studies/{study_id}/bulk/", { path, body });
const told = ({ pairs }: Schemas["Settled"]) => toast(`Settled ${count(pairs, "pair")}.`);

export function Queue({ path, bench }: { path: Path; bench: Schemas["Bench"] }) {
  const { values, set } = useFields({ show: "disputed" as Group, label: -1, offset: 0 });
  const { show, offset } = values;
  const choices = choicesOf(bench.scheme);
  const about = choices[values.label];
  const query = { show, offset, limit: 1, question: about?.question.key, label: about?.label.key };
  const queue = useGet(
    "/api/v1/adjudication/studies/{study_id}/queue/",
    { path, query },
    { keep: true },
  );
  const { counts = {}, last } =
    useGet("/api/v1/adjudication/studies/{study_id}/docket/", { path }).data ?? {};
  const undo = useAction(() =>
    call("post", "/api/v1/adjudication/studies/{study_id}/undo/", {
      path,
      body: { batch: last?.batch ?? "" },
    }),
  );
  // Until a decision has come back, `last` is the one before it.
  const settling = useIsMutating() > 0;
  const total = queue.data?.count ?? 0;
  const move = (step: number) => set({ offset: Math.max(0, Math.min(offset + step, total - 1)) });
  if (offset && offset >= total && !queue.isPlaceholderData) move(0);
  useKeys((key) => {
    if (key === "Backspace") return last && !settling && undo.run();
    return (key === "ArrowLeft" || key === "ArrowRight") && move(key === "ArrowLeft" ? -1 : 1);
  });
  return (
    <Stack>
      <Row justify="space-between">
        <Row>
          <Select
            label="Show"
            hideLabel
            options={(Object.keys(GROUPS) as Group[]).map((value) => ({
              value,
              label: `${GROUPS[value]} (${number(counts[value] ?? 0)})`,
            }))}
            value={show}
            onChange={(group) => set({ show: group, offset: 0 })}
          />
          <Select
            label="Disputed label"
            hideLabel
            options={[
              { value: -1, label: "On any label" },
              ...choices.map(({ label }, value) => ({ value, label: label.name })),
            ]}
            value={values.label}
            onChange={(label) => set({ label, offset: 0 })}
          />
          <Pager
            count={total}
            limit={1}
            offset={offset}
            onChange={(next) => set({ offset: next })}
          />
        </Row>
        <Row>
          {last && (
            <Button
              variant="quiet"
              icon={Undo2}
              busy={settling}
              title="Backspace"
              onClick={() => undo.run()}
            >
              Undo {count(last.pairs, "decision")}
            </Button>
          )}
          <ActionButton
            disabled={!counts.unanimous}
            run={() => bulk(path, { method: "unanimous" })}
            onDone={told}
          >
            Accept unanimous
          </ActionButton>
          <DialogButton
            disabled={!counts.disputed}
            dialog={(close) => <AcceptMerge path={path} onClose={close} />}
          >
            Accept a merge…
          </DialogButton>
        </Row>
      </Row>
      <Loaded query={queue}>
        {({ results: [shown] }) =>
          shown ? (
            <Case
              key={`${shown.id} ${show}`}
              path={path}
              bench={bench}
              shown={shown}
              onDecided={() => show === "decided" && move(1)}
            />
          ) : (
            <Empty icon={CircleCheck} title="Nothing here">
              A pair comes here once all its annotators have answered, or when the study is closed.
            </Empty>
          )
        }
      </Loaded>
    </Stack>
  );
}

function AcceptMerge({ path, onClose }: { path: Path; onClose: () => void }) {
  const { values, set } = useFields<Merge>({ merge: "majority", k: 2 });
  const accept = useAction(
    () => bulk(path, { method: values.merge as Schemas["BulkRequest"]["method"], k: values.k }),
    (settled) => [told(settled), onClose()],
  );
  return (
    <FormDialog title="Accept a merge" onClose={onClose} action={accept} submit="Accept">
      <p>
        This settles every disputed pair, on any label, but leaves ties in the queue. It can be
        undone.
      </p>
      <MergeField adjudicated="" value={values} onChange={set} />
    </FormDialog>
  );
}
