import { useState } from "react";
import { call } from "@/api/client";
import { useAction, useGet } from "@/api/hooks";
import { useStudy } from "@/api/scope";
import { TextArea } from "@/ui/Fields";
import { Form } from "@/ui/Form";
import { dateTime } from "@/ui/format";
import { Card, Disclosure, Grid, Muted, Section, Stack } from "@/ui/Layout";
import { Markdown } from "@/ui/Markdown";
import { Unsaved } from "@/ui/research/Unsaved";
import { Loaded } from "@/ui/States";
import { toast } from "@/ui/Toasts";

export default function Guidelines() {
  const path = { study_id: useStudy().id };
  const query = useGet("/api/v1/studies/{study_id}/guidelines/", { path });
  const current = query.data?.[0]?.markdown ?? "";
  const [draft, setDraft] = useState<string>();
  const markdown = draft ?? current;
  const publish = useAction(
    () => call("post", "/api/v1/studies/{study_id}/guidelines/", { path, body: { markdown } }),
    ({ version }) => toast(`Published version ${version}. Annotators are shown it next.`),
  );
  return (
    <Loaded query={query}>
      {(versions) => (
        <Stack gap={6}>
          {markdown.trim() !== current && <Unsaved />}
          <Grid min={24}>
            <Form
              action={publish}
              submit="Publish a new version"
              disabled={markdown.trim() === current}
            >
              <TextArea
                label="Guidelines, in Markdown"
                rows={20}
                hint="Each answer records the version that it was given under."
                value={markdown}
                onChange={setDraft}
              />
            </Form>
            <Card title="As annotators see it">
              {markdown ? (
                <Markdown>{markdown}</Markdown>
              ) : (
                <Muted>They always have the labels’ definitions. Add what those leave open.</Muted>
              )}
            </Card>
          </Grid>
          {versions.length > 0 && (
            <Section title="Versions">
              {versions.map((each) => (
                <Disclosure
                  key={each.version}
                  summary={`Version ${each.version}, ${dateTime(each.created_at)}`}
                >
                  <Markdown>{each.markdown}</Markdown>
                </Disclosure>
              ))}
            </Section>
          )}
        </Stack>
      )}
    </Loaded>
  );
}
