import { ArrowLeft, ArrowRight, Check, X } from "lucide-react";
import { useRef, useState } from "react";
import { translateScheme } from "@/i18n/schemes";
import { useTranslation } from "@/i18n/translations";
import type { Schemas } from "@/api/client";
import { Button, IconButton } from "@/ui/Button";
import { Badge } from "@/ui/Facts";
import { TextField } from "@/ui/Fields";
import * as answers from "@/ui/labelling/answers";
import { Definition } from "@/ui/labelling/Definitions";
import { marked, selectedSpan, wordsOf } from "@/ui/labelling/evidence";
import { LabelBoard } from "@/ui/labelling/LabelBoard";
import { useKeys } from "@/ui/labelling/useKeys";
import { Muted, Row } from "@/ui/Layout";
import { PairText } from "@/ui/PairText";
import type { Past, Task, Verdict } from "./Desk";
import { Feedback } from "./Messages";
import { SkipDialog } from "./SkipDialog";
import { useDraft } from "./useDraft";
import styles from "./Workroom.module.css";

interface Props {
  study: Schemas["Desk"];
  task: Task;
  /** The answer that was given before, when a pair is revisited. */
  earlier?: Past;
  stepsBack: number;
  onSave: (verdict: Verdict, milliseconds: number) => void;
  onBack?: () => unknown;
  onForward?: () => void;
  onResume: () => void;
}

/** One pair, with the labels to choose from. */
export function Sheet({ study, task, earlier, stepsBack, onBack, onForward, ...on }: Props) {
  const { t, schemeWording } = useTranslation();
  const scheme = translateScheme(study.scheme, schemeWording);
  const draft = useDraft(task.id, earlier);
  const { answer, evidence, note } = draft;
  const [pointed, setPointed] = useState<{ question: string; label: string }>();
  const [hint, setHint] = useState("");
  const [skipping, setSkipping] = useState(false);
  const noteField = useRef<HTMLInputElement>(null);
  const over = study.status === "closed" || study.status === "ended";
  const locked = !!earlier && (task.practice || over);
  const hasSets = scheme.questions.some((question) => question.multi_label);
  const point = ({ question, label }: answers.Choice) =>
    setPointed((old) =>
      old?.question === question.key && old.label === label.key
        ? old
        : { question: question.key, label: label.key },
    );
  const defined = pointed && answers.labelAt(scheme, pointed);

  function choose(choice: answers.Choice) {
    draft.choose(choice, selectedSpan());
    getSelection()?.removeAllRanges();
    point(choice);
    setHint("");
  }

  function save(given: answers.Answer | null, skip_reason = "") {
    const lacking = given && answers.unanswered(scheme, given);
    if (lacking) return setHint(t("label.chooseOne", { question: lacking.name }));
    on.onSave({ answer: given, skip_reason, note, evidence: draft.marksIn(given) }, draft.finish());
  }

  function submit() {
    if (locked) return on.onResume();
    if (
      answers.isEmpty(answer) &&
      hasSets &&
      !answers.unanswered(scheme, answer) &&
      !earlier?.answer
    ) {
      return setHint(t("label.chooseSome"));
    }
    save(answer);
  }

  function noneApply() {
    const single = scheme.questions.filter((question) => !question.multi_label);
    const rest = Object.fromEntries(
      single.map((each) => [each.key, answers.chosenIn(answer, each)]),
    );
    const ticked = scheme.questions.some(
      (q) => q.multi_label && answers.chosenIn(answer, q).length,
    );
    // Its key lies between two others, and a slip must not throw the ticks away.
    if (ticked && hint !== t("label.noneAgain")) return setHint(t("label.noneAgain"));
    save(rest);
  }

  useKeys((key) => {
    const moves = { Enter: submit, ArrowLeft: onBack, ArrowRight: onForward };
    const edits = {
      ".": hasSets ? noneApply : undefined,
      "/": () => setSkipping(true),
      ",": () => noteField.current?.focus(),
    };
    const act = new Map(Object.entries(locked ? moves : { ...moves, ...edits })).get(key);
    const choice = !locked && answers.choiceOfKey(scheme, key);
    if (act) return void act();
    return choice ? choose(choice) : false;
  });

  const expected = earlier?.feedback?.expected;
  return (
    <>
      {/* eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- a long text scrolls */}
      <section className={styles.pair} aria-label={t("label.pair")} tabIndex={0}>
        <PairText
          lang={study.language}
          labels={{ text: t("ui.text"), hypothesis: t("ui.hypothesis") }}
          text={marked(task, "text", evidence)}
          hypothesis={marked(task, "hypothesis", evidence)}
        />
        <Row className={styles.badges}>
          {task.practice && <Badge tone="accent">{t("label.practice")}</Badge>}
          {task.gold && <Badge>{t("label.gold", { gold: task.gold })}</Badge>}
          {earlier && !task.practice && (
            <Badge tone="warning">{t("label.earlier", { steps: stepsBack })}</Badge>
          )}
          {earlier?.skip_reason && (
            <Badge>{t("label.skipped", { reason: earlier.skip_reason })}</Badge>
          )}
        </Row>
      </section>
      <div className={styles.work}>
        {evidence.length > 0 && (
          <Row gap={1}>
            {evidence.map((mark, index) => (
              <Button
                key={index}
                size="small"
                icon={X}
                disabled={locked}
                title={t("label.unmark")}
                onClick={() => draft.unmark(mark)}
              >
                {answers.labelAt(scheme, mark)?.name}:{" "}
                <mark>{wordsOf(task, mark).slice(0, 40)}</mark>
              </Button>
            ))}
          </Row>
        )}
        <LabelBoard
          keys={!locked}
          disabled={locked}
          scheme={scheme}
          answer={answer}
          onChoose={choose}
          onPoint={point}
          remark={(choice) =>
            expected &&
            answers.holds(expected, choice) && <Badge tone="success">{t("label.expected")}</Badge>
          }
        />
      </div>
      <div className={styles.help}>
        {earlier && task.practice ? (
          <Feedback feedback={earlier.feedback} />
        ) : defined ? (
          <Definition label={defined} />
        ) : (
          <Muted>{t("label.pointHint")}</Muted>
        )}
      </div>
      <form
        className={styles.actions}
        onSubmit={(event) => {
          event.preventDefault();
          submit();
        }}
      >
        <IconButton
          variant="default"
          icon={ArrowLeft}
          label={t("label.back")}
          disabled={!onBack}
          onClick={onBack}
        />
        <IconButton
          variant="default"
          icon={ArrowRight}
          label={t("label.forward")}
          disabled={!onForward}
          onClick={onForward}
        />
        <TextField
          ref={noteField}
          className={styles.note}
          hideLabel
          label={t("label.note")}
          placeholder={t("label.notePlaceholder")}
          maxLength={10_000}
          disabled={locked}
          value={note}
          onChange={draft.setNote}
          onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
        />
        <span role="alert" className={styles.hint}>
          {hint}
        </span>
        {!locked && (
          <Button onClick={() => setSkipping(true)}>
            {t("label.skip")} <kbd aria-hidden>/</kbd>
          </Button>
        )}
        {!locked && hasSets && (
          <Button onClick={noneApply}>
            {t("label.none")} <kbd aria-hidden>.</kbd>
          </Button>
        )}
        <Button type="submit" variant="primary" icon={locked ? undefined : Check}>
          {t(locked ? "ui.continue" : earlier ? "label.saveChange" : "label.save")}{" "}
          <kbd aria-hidden>↵</kbd>
        </Button>
      </form>
      {skipping && (
        <SkipDialog onSkip={(reason) => save(null, reason)} onClose={() => setSkipping(false)} />
      )}
    </>
  );
}
