import { useNavigate, useSearchParams } from "react-router";
import { call, type Schemas } from "@/api/client";
import { useProject } from "@/api/scope";
import { Checkbox } from "@/ui/Choices";
import { Select, TextField } from "@/ui/Fields";
import { useFields } from "@/ui/Form";
import { count } from "@/ui/format";
import { Card, Grid, Muted } from "@/ui/Layout";
import { projectAddress, surveyAddress } from "@/ui/research/addresses";
import type { Uploaded } from "@/ui/research/Uploader";
import { datasetOptions, WithDatasets } from "@/ui/research/WithDatasets";
import { Table } from "@/ui/Table";
import { FileOptions, SettingField } from "./FileOptions";
import { ImportForm } from "./ImportForm";
import { ImportFrame, suggestedName } from "./ImportFrame";
import { GoldMeanings, type Meaning } from "./PairCorrections";
import { Reading } from "./Reading";
import { usePreview } from "./usePreview";

interface Preview {
  columns: { name: string; prompt: string; example: string; pair: string; hypothesis: string }[];
  values: Record<string, Meaning | null>;
  native?: string;
  background?: string[];
  respondents: number;
  problem: string;
}

export default function ResponseImport() {
  return (
    <ImportFrame
      single
      title="Upload survey answers"
      description="Answers collected elsewhere become a survey, to analyse like any other."
      back={{ to: `${projectAddress(useProject().id)}/surveys`, label: "Surveys" }}
      formats="A row for each respondent, as Qualtrics, Alchemer, LimeSurvey and Google Forms export them."
    >
      {(uploads) => (
        <WithDatasets>
          {(all, newest) => <Review uploads={uploads} datasets={all} newest={newest} />}
        </WithDatasets>
      )}
    </ImportFrame>
  );
}

function Review({
  uploads,
  datasets,
  newest,
}: {
  uploads: Uploaded[];
  datasets: Schemas["Dataset"][];
  newest: Schemas["Dataset"];
}) {
  const navigate = useNavigate();
  const control_of = Number(useSearchParams()[0].get("control_of")) || null;
  const translation = datasets.findLast(({ source }) => source);
  const { values, bind } = useFields({
    name: suggestedName(uploads),
    dataset: (control_of ? translation?.source : translation?.id) ?? newest.id,
  });
  const { values: options, set } = useFields<Schemas["ResponseOptionsRequest"]>({});
  const request = {
    path: { dataset_id: values.dataset },
    body: { upload: uploads[0]?.id ?? 0, options },
  };
  const reading = usePreview<Preview>(request, () =>
    call("post", "/api/v1/datasets/{dataset_id}/response-previews/", request),
  );
  const { preview } = reading;
  if (!preview) return <Reading {...reading} />;
  const { columns } = preview;
  const kept = options.background ?? preview.background ?? [];
  return (
    <>
      <Reading {...reading} />
      <Card
        title="How it was understood"
        description="A column that has a pair’s id or quotes its hypothesis is matched by itself. Type the id for any other."
      >
        <Grid min={12}>
          <Select
            label="The pairs are in"
            options={datasetOptions(datasets)}
            {...bind("dataset")}
          />
          <Select
            label="Native speaker column"
            options={[
              { value: "", label: "None" },
              ...columns.map(({ name }) => ({ value: name, label: name.slice(0, 60) })),
            ]}
            value={options.native ?? preview.native ?? ""}
            onChange={(native) => set({ native })}
          />
          <FileOptions options={options} set={set} />
        </Grid>
        <GoldMeanings
          found={preview.values}
          chosen={options.values}
          none="no answer"
          onChange={(meanings) => set({ values: meanings })}
        />
        <Table
          label="Columns and their pairs"
          rows={columns}
          columns={[
            {
              header: "Column",
              width: "35%",
              cell: ({ name, prompt }) =>
                (prompt && !name.startsWith(prompt) ? `${name}: ${prompt}` : name).slice(0, 160),
            },
            { header: "An answer", cell: ({ example }) => <Muted>{example}</Muted> },
            {
              header: "Pair",
              width: "9rem",
              cell: ({ name, pair }) => (
                <SettingField
                  key={pair}
                  hideLabel
                  label={`Pair of ${name.slice(0, 60)}`}
                  value={options.pairs?.[name] ?? pair}
                  onChange={(id) => set({ pairs: { ...options.pairs, [name]: id } })}
                />
              ),
            },
            {
              header: "Read as",
              cell: ({ name, pair, hypothesis }) =>
                pair ? (
                  hypothesis
                ) : (
                  <Checkbox
                    label="Keep as background"
                    checked={kept.includes(name)}
                    onChange={(on) =>
                      set({
                        background: on ? [...kept, name] : kept.filter((each) => each !== name),
                      })
                    }
                  />
                ),
            },
          ]}
        />
      </Card>
      <ImportForm
        submit={`Import ${count(preview.respondents, "respondent")} on ${count(columns.filter(({ pair }) => pair).length, "pair")}`}
        ready={reading.current && !preview.problem}
        start={() =>
          call("post", "/api/v1/datasets/{dataset_id}/response-imports/", {
            ...request,
            body: { ...request.body, name: values.name, control_of },
          })
        }
        onDone={(job) =>
          navigate(
            `${surveyAddress({ project: job.project, id: Number(job.outcome.survey) })}/results`,
          )
        }
      >
        <TextField label="Name of the survey" required maxLength={200} {...bind("name")} />
      </ImportForm>
    </>
  );
}
