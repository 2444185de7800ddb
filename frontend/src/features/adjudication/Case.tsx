import { useState } from "react";
import { call, type Schemas } from "@/api/client";
import { useAction } from "@/api/hooks";
import { Badge } from "@/ui/Facts";
import { TextField } from "@/ui/Fields";
import { Form } from "@/ui/Form";
import {
  choiceOfKey,
  choicesOf,
  holds,
  isEmpty,
  withChoice,
  type Answer,
  type Choice,
} from "@/ui/labelling/answers";
import { marked, wordsOf } from "@/ui/labelling/evidence";
import { LabelBoard } from "@/ui/labelling/LabelBoard";
import { useKeys } from "@/ui/labelling/useKeys";
import { Card, Grid, Muted, Stack } from "@/ui/Layout";
import { Notice } from "@/ui/Notice";
import { PairText } from "@/ui/PairText";
import { AnswerLabels } from "@/ui/research/AnswerLabels";

interface Props {
  path: { study_id: number };
  bench: Schemas["Bench"];
  shown: Schemas["Case"];
  onDecided: () => unknown;
}

/** One pair with its answers side by side. The decision starts from what everyone chose. */
export function Case({ path, bench: { scheme, language }, shown, onDecided }: Props) {
  const { answers, decision } = shown;
  const votes = (choice: Choice) => answers.filter((each) => holds(each.answer, choice)).length;
  const agreed = choicesOf(scheme).filter((choice) => votes(choice) === answers.length);
  const [answer, setAnswer] = useState(
    decision?.answer ?? agreed.reduce<Answer>((all, choice) => withChoice(all, choice), {}),
  );
  const [note, setNote] = useState(decision?.note ?? "");
  const [taken, setTaken] = useState(0);
  const decide = useAction(
    () =>
      call("put", "/api/v1/adjudication/studies/{study_id}/decisions/{item_id}/", {
        path: { ...path, item_id: shown.id },
        body: { answer, note },
      }),
    onDecided,
  );
  // Where the annotators share no label the board starts empty, which Enter alone must not decide.
  const [warned, setWarned] = useState(false);
  const doubtful =
    isEmpty(answer) &&
    !taken &&
    scheme.questions.some((question) => question.multi_label) &&
    answers.some((each) => !isEmpty(each.answer));
  const run = () => (doubtful && !warned ? setWarned(true) : decide.run());
  useKeys((key) => {
    if (key === "Enter") return decide.busy || run();
    if (key === ".")
      return [setAnswer(answers[taken % answers.length]?.answer ?? {}), setTaken(taken + 1)];
    const choice = choiceOfKey(scheme, key);
    return !!choice && setAnswer(withChoice(answer, choice));
  });
  const evidence = answers.flatMap((each) => each.evidence);
  return (
    <Card>
      <PairText
        lang={language}
        text={marked(shown, "text", evidence)}
        hypothesis={marked(shown, "hypothesis", evidence)}
      />
      <Grid min={14}>
        {answers.map((each, index) => (
          <Stack key={index} gap={1}>
            <Muted small>Answer {index + 1}</Muted>
            <AnswerLabels scheme={scheme} answer={each.answer} />
            {each.evidence.map((span, place) => (
              <Muted small key={place}>
                {span.label}: <mark>{wordsOf(shown, span)}</mark>
              </Muted>
            ))}
            {each.note && <Muted>“{each.note}”</Muted>}
          </Stack>
        ))}
      </Grid>
      <Form
        action={{ ...decide, run }}
        submit={decision ? "Change decision" : "Decide"}
        actions={
          <Muted small>
            <kbd>↵</kbd> decide · <kbd>.</kbd> take the next answer · <kbd>←</kbd> <kbd>→</kbd>{" "}
            browse · <kbd>⌫</kbd> undo
          </Muted>
        }
      >
        <LabelBoard
          keys
          scheme={scheme}
          answer={answer}
          onChoose={(choice) => setAnswer(withChoice(answer, choice))}
          remark={(choice) =>
            votes(choice) > 0 && (
              <Badge tone={votes(choice) < answers.length ? "warning" : "neutral"}>
                {votes(choice)} of {answers.length}
              </Badge>
            )
          }
        />
        {doubtful && warned && (
          <Notice tone="warning">No label is ticked. Decide again if none apply.</Notice>
        )}
        <TextField
          label="Reason"
          hideLabel
          placeholder="Reason (optional)"
          value={note}
          onChange={setNote}
        />
      </Form>
    </Card>
  );
}
