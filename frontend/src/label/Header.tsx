import { BookOpen, Check, CloudUpload } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { useTranslation } from "@/i18n/translations";
import { LanguageSelect } from "@/i18n/LanguageSelect";
import { Brand } from "@/ui/Brand";
import { Button } from "@/ui/Button";
import { useKeys } from "@/ui/labelling/useKeys";
import { Progress } from "@/ui/Progress";
import type { DeskState } from "./Desk";
import styles from "./Workroom.module.css";

const Guide = lazy(() => import("./Guide"));

export function Header({ state }: { state: DeskState }) {
  const { t } = useTranslation();
  const { study, unsent, uncounted } = state;
  const { progress, guideline_version } = study;
  const stored = `blindpair.guidelines.${study.id}`;
  const [read, setRead] = useState(Number(localStorage.getItem(stored)));
  const [asked, setAsked] = useState(false);
  useKeys((key) => key === "?" && setAsked(true));

  function close() {
    localStorage.setItem(stored, String(guideline_version));
    setRead(guideline_version);
    setAsked(false);
  }

  const practising = study.status === "practice";
  const done = practising
    ? progress.practice_done
    : progress.answered + progress.skipped + uncounted;
  const total = practising ? progress.practice_total : Math.max(progress.share, done);
  return (
    <header className={styles.header}>
      <a href="/">
        <Brand />
      </a>
      <h1>{study.name}</h1>
      <div className={styles.progress}>
        <span>{t(practising ? "label.practiceProgress" : "label.progress", { done, total })}</span>
        <Progress label={t("ui.progress")} value={done} max={total} />
      </div>
      <span className={styles.saved}>
        {unsent ? <CloudUpload aria-hidden /> : <Check aria-hidden />}{" "}
        {unsent ? t("label.saving") : t("label.saved")}
      </span>
      <Button variant="quiet" icon={BookOpen} onClick={() => setAsked(true)}>
        {t("label.guide")} <kbd aria-hidden>?</kbd>
      </Button>
      <LanguageSelect />
      {(asked || guideline_version > read) && (
        <Suspense>
          <Guide study={study} changed={read > 0 && guideline_version > read} onClose={close} />
        </Suspense>
      )}
    </header>
  );
}
