import styles from "./Progress.module.css";

/** `label` names it for screen readers; say the numbers in text beside it. */
export function Progress({
  value,
  max = 1,
  label,
}: {
  value: number;
  max?: number;
  label: string;
}) {
  return <progress className={styles.progress} value={value} max={max || 1} aria-label={label} />;
}
