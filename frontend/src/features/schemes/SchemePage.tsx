import { useMutation } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";
import { flushSync } from "react-dom";
import { useLocation, useNavigate, useParams } from "react-router";
import { ApiError, call, csrfHeader, type Schemas } from "@/api/client";
import { useAction, useGet } from "@/api/hooks";
import { useProject } from "@/api/scope";
import { ActionButton } from "@/ui/ActionButton";
import { Button } from "@/ui/Button";
import { TextField } from "@/ui/Fields";
import { FileDrop } from "@/ui/FileDrop";
import { Form, useFields } from "@/ui/Form";
import type { Scheme } from "@/ui/labelling/answers";
import { Grid, Row } from "@/ui/Layout";
import { Notice } from "@/ui/Notice";
import { Page } from "@/ui/Page";
import { projectAddress } from "@/ui/research/addresses";
import { Unsaved } from "@/ui/research/Unsaved";
import { Loaded } from "@/ui/States";
import { toast } from "@/ui/Toasts";
import { blankQuestion, QuestionEditor, withKeys } from "./QuestionEditor";

export default function SchemePage() {
  const scheme_id = Number(useParams().schemeId);
  const query = useGet(
    "/api/v1/schemes/{scheme_id}/",
    { path: { scheme_id } },
    { enabled: scheme_id > 0 },
  );
  const copied = useLocation().state as Scheme | null;
  if (scheme_id)
    return (
      <Loaded query={query}>
        {(stored) => <Editor stored={stored} start={stored.definition} />}
      </Loaded>
    );
  return <Editor start={copied ?? { name: "", description: "", questions: [blankQuestion()] }} />;
}

async function readFile([file]: File[]) {
  const body = new FormData();
  body.set("file", file ?? "");
  const response = await fetch("/api/v1/scheme-file/", {
    method: "POST",
    headers: csrfHeader(),
    body,
  });
  const found: unknown = await response.json().catch(() => null);
  if (!response.ok) throw new ApiError(response.status, found);
  return found as Scheme;
}

function Editor({ stored, start }: { stored?: Schemas["StoredScheme"]; start: Scheme }) {
  const project_id = useProject().id;
  const list = `${projectAddress(project_id)}/schemes`;
  const navigate = useNavigate();
  const { values, set, bind } = useFields(start);
  const [kept, setKept] = useState(values);
  const leave = () => {
    flushSync(() => setKept(values));
    return navigate(list, { flushSync: true });
  };
  const { questions } = values;
  const read = useMutation({ mutationFn: readFile, onSuccess: set });
  const path = { scheme_id: stored?.id ?? 0 };
  const save = useAction(
    () => {
      const body = { definition: withKeys(values) };
      return stored
        ? call("put", "/api/v1/schemes/{scheme_id}/", { path, body })
        : call("post", "/api/v1/projects/{project_id}/schemes/", { path: { project_id }, body });
    },
    (saved) => {
      toast(`Saved version ${saved.version}.`);
      return leave();
    },
  );
  const remove = () => call("delete", "/api/v1/schemes/{scheme_id}/", { path }).then(leave);
  return (
    <Page title={stored ? start.name : "New scheme"} back={{ to: list, label: "Schemes" }}>
      {values !== kept && <Unsaved />}
      {stored?.used && (
        <Notice>
          A study uses this scheme and keeps it as it is. Saving makes the next version, for a new
          study or round.
        </Notice>
      )}
      {!stored && (
        <FileDrop
          label="Start from a file, or write it below"
          hint="JSON, or a table with the columns label, question, definition and example."
          onFiles={read.mutate}
        />
      )}
      {read.error && <Notice tone="danger">{read.error.message}</Notice>}
      <Form
        action={save}
        submit="Save scheme"
        actions={
          stored &&
          !stored.used && (
            <ActionButton variant="danger" run={remove}>
              Delete
            </ActionButton>
          )
        }
      >
        <Grid>
          <TextField label="Name of the scheme" required maxLength={200} {...bind("name")} />
          <TextField label="Description (optional)" {...bind("description")} />
        </Grid>
        {questions.map((question, index) => (
          <QuestionEditor
            key={index}
            question={question}
            onChange={(changed) => set({ questions: questions.with(index, changed) })}
            onRemove={
              questions.length > 1
                ? () => set({ questions: questions.toSpliced(index, 1) })
                : undefined
            }
          />
        ))}
        <Row>
          <Button icon={Plus} onClick={() => set({ questions: [...questions, blankQuestion()] })}>
            Add a question
          </Button>
        </Row>
      </Form>
    </Page>
  );
}
