import { Section } from "@/ui/Layout";
import type { Label, Scheme } from "./answers";
import styles from "./Definitions.module.css";

export function Definition({ label }: { label: Label }) {
  return (
    <div className={styles.definition}>
      <p>
        <strong>{label.name}</strong> {label.definition}
      </p>
      {label.example && <p className={styles.example}>{label.example}</p>}
    </div>
  );
}

export function Definitions({ scheme }: { scheme: Scheme }) {
  return scheme.questions.map((question) => (
    <Section key={question.key} title={question.name} description={question.description}>
      {question.labels.map((label) => (
        <Definition key={label.key} label={label} />
      ))}
    </Section>
  ));
}
