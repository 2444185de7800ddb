import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { classes } from "./classes";
import styles from "./Notice.module.css";

export const NOTICE_ICONS = {
  info: Info,
  success: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
};

interface Props {
  tone?: keyof typeof NOTICE_ICONS;
  title?: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Notice({ tone = "info", title, action, children }: Props) {
  const Icon = NOTICE_ICONS[tone];
  return (
    <div
      className={classes(styles.notice, styles[tone])}
      role={tone === "danger" ? "alert" : "status"}
    >
      <div className={styles.message}>
        <Icon aria-hidden />
        <div>
          {title && <strong className={styles.title}>{title}</strong>}
          {children}
        </div>
      </div>
      {action}
    </div>
  );
}
