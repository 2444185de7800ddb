import { useState } from "react";
import { useAction } from "@/api/hooks";
import { CopyLink } from "@/ui/CopyLink";
import { Stats } from "@/ui/Facts";
import { NumberField, TextField } from "@/ui/Fields";
import { Form, useFields } from "@/ui/Form";
import { number } from "@/ui/format";
import { Card, Grid, Stack } from "@/ui/Layout";
import { Notice } from "@/ui/Notice";
import { projectAddress } from "@/ui/research/addresses";
import { DeleteCard } from "@/ui/research/DeleteCard";
import { toast } from "@/ui/Toasts";
import { change, type Survey } from "./survey";

const PROLIFIC =
  "?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}";

function localTime(moment: string | null) {
  if (!moment) return "";
  const offset = new Date(moment).getTimezoneOffset() * 60_000;
  return new Date(Date.parse(moment) - offset).toISOString().slice(0, 16);
}

export function Fieldwork({ survey }: { survey: Survey }) {
  const { name, quota, completion_code, link } = survey;
  const { values, set, bind } = useFields({
    name,
    quota,
    completion_code,
    closes_at: localTime(survey.closes_at),
  });
  // Opening a survey clears a date that has passed, and the form must not bring it back.
  const [stored, setStored] = useState(survey.closes_at);
  if (stored !== survey.closes_at) {
    setStored(survey.closes_at);
    set({ closes_at: localTime(survey.closes_at) });
  }
  const save = useAction(
    () =>
      change(survey, {
        ...values,
        closes_at: values.closes_at ? new Date(values.closes_at).toISOString() : null,
      }),
    () => toast("Saved."),
  );
  return (
    <Stack>
      <Card>
        <Stats
          items={[
            {
              label: "Finished",
              value: number(survey.finished),
              note: quota ? `of ${number(quota)}` : undefined,
            },
            { label: "Begun, not finished", value: number(survey.begun - survey.finished) },
          ]}
        />
      </Card>
      {survey.notes.length > 0 && <Notice>{survey.notes.join(" ")}</Notice>}
      {!survey.imported && (
        <Grid min={22}>
          <Card
            title="The public link"
            description={
              survey.is_open
                ? "Anyone with it can answer, with no account."
                : "It works while the survey is open."
            }
          >
            <CopyLink
              label="Link"
              value={completion_code ? link + PROLIFIC : link}
              hint={completion_code && "Paste this into Prolific as the study’s address."}
            />
            {!completion_code && (
              <a href={survey.qr_code} download="survey-qr.svg">
                <img
                  src={survey.qr_code}
                  width={180}
                  height={180}
                  alt="Download the link as a QR code"
                />
              </a>
            )}
          </Card>
          <Card title="Settings">
            <Form action={save} submit="Save settings" variant="default">
              <TextField label="Name" required maxLength={200} {...bind("name")} />
              <Grid min={12}>
                <NumberField
                  label="Quota of respondents"
                  placeholder="None"
                  min={1}
                  {...bind("quota")}
                />
                <TextField label="Closing date" type="datetime-local" {...bind("closes_at")} />
              </Grid>
              <TextField
                label="Prolific completion code"
                hint="With one, only Prolific participants can answer, once each."
                {...bind("completion_code")}
              />
            </Form>
          </Card>
        </Grid>
      )}
      <DeleteCard
        kind="survey"
        noun="survey"
        id={survey.id}
        name={name}
        then={`${projectAddress(survey.project)}/surveys`}
      >
        Its answers, decisions and reports go with it.
      </DeleteCard>
    </Stack>
  );
}
