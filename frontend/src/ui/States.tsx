import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./Button";
import { Row } from "./Layout";
import { Notice } from "./Notice";
import { Spinner } from "./Spinner";
import styles from "./States.module.css";

export function Loading({ label = "Loading…" }: { label?: string }) {
  return (
    <div className={styles.loading} role="status">
      <Spinner />
      {label}
    </div>
  );
}

export function Failure(props: { error: Error; onRetry?: () => unknown; retryLabel?: string }) {
  const retry = props.onRetry && (
    <Button size="small" onClick={() => props.onRetry?.()}>
      {props.retryLabel ?? "Try again"}
    </Button>
  );
  return (
    <Notice tone="danger" action={retry}>
      {props.error.message}
    </Notice>
  );
}

interface EmptyProps {
  icon?: LucideIcon;
  title: string;
  /** What to do next. */
  children?: ReactNode;
  action?: ReactNode;
}

export function Empty({ icon: Icon, title, children, action }: EmptyProps) {
  return (
    <div className={styles.empty}>
      {Icon && <Icon className={styles.icon} aria-hidden />}
      <strong>{title}</strong>
      {children && <p>{children}</p>}
      {action && <Row justify="center">{action}</Row>}
    </div>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch: () => unknown };
  children: (data: Data) => ReactNode;
}

/** Data that has once arrived stays up when a refresh fails, so no half-filled form is lost. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>) {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <Failure error={query.error} onRetry={query.refetch} /> : <Loading />;
}
