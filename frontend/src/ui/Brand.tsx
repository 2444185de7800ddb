import styles from "./Brand.module.css";

export function Brand() {
  return (
    <span className={styles.brand}>
      <svg viewBox="0 0 24 16" aria-hidden>
        <circle cx="8" cy="8" r="7" fill="currentColor" />
        <circle cx="16" cy="8" r="6.1" fill="none" stroke="currentColor" strokeWidth="1.8" />
      </svg>
      Blindpair
    </span>
  );
}
