import { useId, type ReactNode } from "react";
import { classes } from "@/ui/classes";
import { holds, keyAt, type Answer, type Choice, type Scheme } from "./answers";
import styles from "./LabelBoard.module.css";

interface Props {
  scheme: Scheme;
  answer: Answer;
  onChoose: (choice: Choice) => void;
  /** The pointer or the focus is on a label. */
  onPoint?: (choice: Choice) => void;
  keys?: boolean;
  disabled?: boolean;
  /** Shown after a label's name. */
  remark?: (choice: Choice) => ReactNode;
}

const FEW_LABELS = 9;

export function LabelBoard({ scheme, answer, onChoose, onPoint, keys, disabled, remark }: Props) {
  const id = useId();
  const { questions } = scheme;
  const before = (index: number) =>
    questions.slice(0, index).reduce((sum, each) => sum + each.labels.length, 0);
  const roomy = before(questions.length) <= FEW_LABELS;
  return (
    <div className={classes(styles.board, roomy && styles.roomy)}>
      {questions.map((question, index) => (
        <fieldset key={question.key} disabled={disabled}>
          <legend title={question.description}>{question.name}</legend>
          <div className={styles.labels}>
            {question.labels.map((label, place) => {
              const choice = { question, label };
              const key = keys ? keyAt(before(index) + place) : "";
              const shifted = key !== key.toLowerCase();
              return (
                <label key={label.key} onPointerMove={() => onPoint?.(choice)}>
                  <input
                    type={question.multi_label ? "checkbox" : "radio"}
                    name={`${id}-${index}`}
                    checked={holds(answer, choice)}
                    aria-keyshortcuts={shifted ? `Shift+${key}` : key || undefined}
                    aria-describedby={`${id}-${index}-${place}`}
                    readOnly
                    onClick={() => onChoose(choice)}
                    onFocus={() => onPoint?.(choice)}
                  />
                  <span>{label.name}</span>
                  {remark?.(choice)}
                  {key && <kbd aria-hidden>{shifted ? `⇧${key}` : key.toUpperCase()}</kbd>}
                  <span id={`${id}-${index}-${place}`} hidden>
                    {label.definition}
                  </span>
                </label>
              );
            })}
          </div>
        </fieldset>
      ))}
    </div>
  );
}
