import { Download } from "lucide-react";
import { useEffect, useEffectEvent } from "react";
import { Link } from "react-router";
import { call } from "@/api/client";
import { useAction, useGet } from "@/api/hooks";
import { useJob } from "@/api/jobs";
import { useStudy } from "@/api/scope";
import { ButtonAnchor } from "@/ui/Button";
import { TextArea, TextField } from "@/ui/Fields";
import { Form, useFields } from "@/ui/Form";
import { count, dateTime } from "@/ui/format";
import { Card, Grid, Muted, Stack } from "@/ui/Layout";
import { Notice } from "@/ui/Notice";
import { reportAddress } from "@/ui/research/addresses";
import { JobProgress } from "@/ui/research/JobProgress";
import { MergeField, type Merge } from "@/ui/research/MergeField";
import { Table } from "@/ui/Table";

const FILES = { "release.zip": "Archive", "final.csv": "CSV", "final.xml": "RTE XML" };

export default function Releases() {
  const study = useStudy();
  const path = { study_id: study.id };
  const releases = useGet("/api/v1/studies/{study_id}/releases/", { path });
  const unsettled = useGet("/api/v1/studies/{study_id}/unsettled/", { path }).data?.pairs;
  const { values, set, bind } = useFields({
    name: "",
    description: "",
    licence: "",
    merge: "majority" as Merge["merge"],
    k: 2,
  });
  const start = useAction(() =>
    call("post", "/api/v1/studies/{study_id}/releases/", { path, body: { options: values } }),
  );
  const job = useJob(start.result?.id).data;
  const reload = useEffectEvent(() => releases.refetch());
  useEffect(() => {
    if (job?.state === "done") void reload();
  }, [job?.state]);
  return (
    <Stack gap={5}>
      <Table
        label="List of releases"
        rows={releases.data ?? []}
        empty={<Muted>Nothing has been released yet.</Muted>}
        columns={[
          {
            header: "Release",
            cell: (row) => (
              <Link to={reportAddress({ project: study.project, id: row.job })}>{row.name}</Link>
            ),
          },
          { header: "Made", kind: "nowrap", cell: (row) => dateTime(row.created_at) },
          {
            header: "Downloads",
            kind: "actions",
            cell: (row) =>
              Object.entries(FILES).map(([file, name]) => (
                <ButtonAnchor
                  key={file}
                  size="small"
                  variant="quiet"
                  icon={Download}
                  href={`/api/v1/jobs/${row.job}/files/${file}/`}
                >
                  {name}
                </ButtonAnchor>
              )),
          },
        ]}
      />
      <Card
        title="A new release"
        description="One archive that never changes: final labels, each annotator’s under a pseudonym, the scheme, the guidelines, the agreement report and a data card."
      >
        <Form
          action={{ ...start, busy: start.busy || (!!job && !job.finished_at) }}
          submit="Release"
        >
          <Grid min={14}>
            <TextField
              label="Name of the release"
              placeholder="v1.0"
              required
              maxLength={100}
              {...bind("name")}
            />
            <TextField
              label="Licence"
              placeholder="CC BY 4.0"
              maxLength={200}
              {...bind("licence")}
            />
            <MergeField
              label="For pairs without a decision"
              adjudicated="Leave them out"
              value={values}
              onChange={set}
            />
          </Grid>
          <TextArea
            label="Description for the data card"
            hint="Where the pairs come from, who labelled them, and what they are for."
            {...bind("description")}
          />
          {!!unsettled && values.merge !== "adjudicated" && (
            <Notice tone="warning">
              The annotators differ on {count(unsettled, "pair")} with no decision. Where the merge
              settles nothing, as in a tie, the label is left empty.{" "}
              <Link to="../adjudication" relative="path">
                Adjudicate first
              </Link>
              .
            </Notice>
          )}
          {job && <JobProgress job={job} />}
        </Form>
      </Card>
    </Stack>
  );
}
