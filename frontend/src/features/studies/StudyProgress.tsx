import { ChartColumn, Users } from "lucide-react";
import { call, type Schemas } from "@/api/client";
import { useAction, useGet } from "@/api/hooks";
import { useStudy } from "@/api/scope";
import { ActionButton } from "@/ui/ActionButton";
import { ButtonLink } from "@/ui/ButtonLink";
import { Badge, Stats } from "@/ui/Facts";
import { Select } from "@/ui/Fields";
import { ago, count, number, percent } from "@/ui/format";
import { Card, Row, Section, Stack } from "@/ui/Layout";
import { Notice } from "@/ui/Notice";
import { Progress } from "@/ui/Progress";
import { InviteButton } from "@/ui/research/InviteButton";
import { useProjectPath } from "@/ui/research/useProjectPath";
import { Empty, Loaded } from "@/ui/States";
import { Table } from "@/ui/Table";

type Person = Schemas["Participant"];

export default function StudyProgress() {
  const study = useStudy();
  const path = { study_id: study.id };
  const query = useGet(
    "/api/v1/studies/{study_id}/progress/",
    { path },
    { poll: study.state === "open" ? 5000 : undefined },
  );
  return (
    <Loaded query={query}>
      {({ answered, wanted, held, stuck, participants }) => {
        const active = participants.filter((each) => each.active && each.kind !== "model").length;
        return (
          <Stack gap={5}>
            <Card>
              <Stats
                items={[
                  { label: "Done", value: percent(answered / (wanted || 1)) },
                  { label: "Answers", value: number(answered), note: `of ${number(wanted)}` },
                  ...(study.imported ? [] : [{ label: "Handed out", value: number(held) }]),
                ]}
              />
              <Progress label="Answers" value={answered} max={wanted} />
              <Row>
                {" "}
                {answered > 0 && (
                  <ButtonLink
                    to="analysis"
                    icon={ChartColumn}
                    variant={answered < wanted ? "default" : "primary"}
                  >
                    Analyse
                  </ButtonLink>
                )}
              </Row>
            </Card>
            {study.notes.length > 0 && <Notice>{study.notes.join(" ")}</Notice>}
            {!study.imported &&
              active > 0 &&
              active < study.annotators_per_pair &&
              answered < wanted && (
                <Notice tone="warning">
                  Each pair needs {study.annotators_per_pair} different annotators, so the study
                  cannot finish with {active}.
                </Notice>
              )}
            {stuck > 0 && active >= study.annotators_per_pair && (
              <Notice tone="warning">
                One more person is needed, for {count(stuck, "pair")} that every annotator here has
                already answered or skipped.
              </Notice>
            )}
            <Section
              title="Annotators"
              actions={
                <>
                  <ButtonLink to="models" variant="quiet">
                    Add a model’s labels
                  </ButtonLink>
                  {!study.imported && (
                    <>
                      <AddMember present={participants} />
                      <InviteButton
                        study={study.id}
                        variant={participants.length ? "default" : "primary"}
                      />
                    </>
                  )}
                </>
              }
            >
              <People people={participants} />
            </Section>
          </Stack>
        );
      }}
    </Loaded>
  );
}

function AddMember({ present }: { present: Person[] }) {
  const path = { study_id: useStudy().id };
  const members = useGet("/api/v1/projects/{project_id}/members/", useProjectPath()).data ?? [];
  const add = useAction((user: number) =>
    call("post", "/api/v1/studies/{study_id}/participants/", { path, body: { user } }),
  );
  const options = members
    .filter(({ id }) => !present.some(({ user }) => user === id))
    .map(({ id, username }) => ({ value: id, label: username }));
  if (!options.length) return null;
  return (
    <Select
      label="Add a member"
      hideLabel
      placeholder="Add a member…"
      error={add.error?.message}
      options={options}
      value={null}
      onChange={add.run}
    />
  );
}

function People({ people }: { people: Person[] }) {
  const study = useStudy();
  const change = (
    person: Person,
    label: string,
    body: Schemas["PatchedParticipantChangeRequest"],
  ) => (
    <ActionButton
      size="small"
      variant="quiet"
      aria-label={`${label}: ${person.name}`}
      run={() =>
        call("patch", "/api/v1/studies/{study_id}/participants/{participant_id}/", {
          path: { study_id: study.id, participant_id: person.id },
          body,
        })
      }
    >
      {label}
    </ActionButton>
  );
  const actions = (person: Person) => (
    <>
      {person.qualified === false && change(person, "Let in anyway", { qualified: true })}
      {person.user !== null &&
        !person.unblinded &&
        change(person, person.active ? "Hand work to others" : "Give work again", {
          active: !person.active,
        })}
      {change(person, person.excluded ? "Include" : "Exclude", { excluded: !person.excluded })}
    </>
  );
  return (
    <Table
      label="List of annotators"
      rows={people}
      rowKey={(person) => person.id}
      empty={
        <Empty icon={Users} title="Nobody labels this study yet">
          Create an invitation link and send it to your annotators.
        </Empty>
      }
      columns={[
        {
          header: "Annotator",
          cell: (person) => (
            <Row>
              {person.name}
              {person.kind === "simulated" && <Badge tone="accent">{person.kind}</Badge>}
              {person.excluded && <Badge tone="warning">excluded from analyses</Badge>}
              {person.qualified === false && <Badge tone="danger">below the pass mark</Badge>}
              {!person.active && person.user !== null && <Badge>stopped</Badge>}
            </Row>
          ),
        },
        { header: "Answers", kind: "number", cell: (person) => number(person.answered) },
        !study.imported && {
          header: "Skipped",
          kind: "number",
          cell: (person) => number(person.skipped),
        },
        study.practice_count > 0 && {
          header: "Practice",
          kind: "number",
          cell: ({ practice_score: score }) => score !== null && percent(score),
        },
        !study.imported && {
          header: "Last answer",
          kind: "nowrap",
          cell: ({ last_saved_at: at }) => at && ago(at),
        },
        { header: "Actions", kind: "actions", cell: actions },
      ]}
    />
  );
}
