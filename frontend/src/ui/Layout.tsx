import type { CSSProperties, ReactNode } from "react";
import { classes } from "./classes";
import styles from "./Layout.module.css";

interface Box {
  children?: ReactNode;
  className?: string;
  /** A step of the --space-* scale. */
  gap?: 1 | 2 | 3 | 4 | 5 | 6 | 7;
}

const spaced = (gap: number) => ({ gap: `var(--space-${gap})` });

/** `narrow` keeps forms and prose to a readable width. */
export function Stack({ gap = 4, narrow, className, children }: Box & { narrow?: boolean }) {
  return (
    <div className={classes(styles.stack, narrow && styles.narrow, className)} style={spaced(gap)}>
      {children}
    </div>
  );
}

interface RowProps extends Box {
  align?: "start" | "center" | "end" | "baseline";
  justify?: "start" | "center" | "end" | "space-between";
}

export function Row({ gap = 2, align = "center", justify, className, children }: RowProps) {
  const style = { ...spaced(gap), alignItems: align, justifyContent: justify };
  return (
    <div className={classes(styles.row, className)} style={style}>
      {children}
    </div>
  );
}

/** As many equal columns as fit, each at least `min` rem wide. */
export function Grid({ gap = 4, min = 18, className, children }: Box & { min?: number }) {
  const style = { ...spaced(gap), "--min": `${min}rem` } as CSSProperties;
  return (
    <div className={classes(styles.grid, className)} style={style}>
      {children}
    </div>
  );
}

interface Headed {
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
  className?: string;
}

export function Section({ title, description, actions, className, children }: Headed) {
  return (
    <section className={classes(styles.section, className)}>
      {(title || description || actions) && (
        <div className={styles.heading}>
          <div>
            {title && <h2>{title}</h2>}
            {description && <p>{description}</p>}
          </div>
          {actions && <Row>{actions}</Row>}
        </div>
      )}
      {children}
    </section>
  );
}

export function Card(props: Headed) {
  return <Section {...props} className={classes(styles.card, props.className)} />;
}

export function Muted({ small, children }: { small?: boolean; children: ReactNode }) {
  return <span className={classes(styles.muted, small && styles.small)}>{children}</span>;
}

export function Disclosure(props: { summary: ReactNode; open?: boolean; children: ReactNode }) {
  return (
    <details className={styles.disclosure} open={props.open}>
      <summary>{props.summary}</summary>
      <Stack>{props.children}</Stack>
    </details>
  );
}
