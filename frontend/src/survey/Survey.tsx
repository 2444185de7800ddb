import { useState, useSyncExternalStore } from "react";
import { useTranslation } from "@/i18n/translations";
import { Button, ButtonAnchor } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { Row, Stack } from "@/ui/Layout";
import { Notice } from "@/ui/Notice";
import { Introduction } from "./Introduction";
import { Question } from "./Question";
import { Screen } from "./Screen";
import type { Ending, Sitting, SittingState } from "./Sitting";
import styles from "./Survey.module.css";
import { usePastDoubleTap } from "./usePastDoubleTap";

const SHORTEST_WITH_REMINDER = 6;

export function Survey({ sitting }: { sitting: Sitting }) {
  const { t } = useTranslation();
  const state = useSyncExternalStore(sitting.subscribe, () => sitting.state);
  return (
    <main className={styles.page}>
      {!sitting.path && <Notice>{t("survey.preview")}</Notice>}
      {state.offline && <Notice tone="warning">{t("survey.offline")}</Notice>}
      <Step sitting={sitting} state={state} />
      {state.questions && <Withdrawal key={state.position} sitting={sitting} />}
    </main>
  );
}

export function Ended({ ending }: { ending: Ending }) {
  const { t } = useTranslation();
  return (
    <main className={styles.page}>
      <Screen title={t(`survey.ended.${ending}`)} />
    </main>
  );
}

function Step({ sitting, state }: { sitting: Sitting; state: SittingState }) {
  const { t } = useTranslation();
  const [reminded, setReminded] = useState(false);
  const { questions, position, completion_code: code } = state;
  if (state.ended) return <Screen title={t(`survey.ended.${state.ended}`)} />;
  if (!questions) return <Introduction sitting={sitting} />;
  const { length } = questions;
  const halfway = length >= SHORTEST_WITH_REMINDER && position === Math.floor(length / 2);
  if (halfway && sitting.front.reminder && !reminded) {
    return (
      <Screen title={t("survey.halfway")}>
        <p>{t("survey.reminder")}</p>
        <Button variant="primary" size="large" onClick={() => setReminded(true)}>
          {t("ui.continue")}
        </Button>
      </Screen>
    );
  }
  const pair = questions[position];
  if (pair) {
    return (
      <Question
        key={position}
        front={sitting.front}
        pair={pair}
        position={position}
        length={length}
        onAnswer={(given) => sitting.answer(position, given)}
      />
    );
  }
  if (state.answered < length) return <Screen title={t("survey.saving")} />;
  return (
    <Screen title={t("survey.thanks")}>
      <p>{t("survey.saved")}</p>
      {code && (
        <>
          <p>
            {t("survey.code")}: <strong className={styles.code}>{code}</strong>
          </p>
          <ButtonAnchor
            variant="primary"
            size="large"
            rel="noreferrer"
            href={`https://app.prolific.com/submissions/complete?cc=${encodeURIComponent(code)}`}
          >
            {t("survey.toProlific")}
          </ButtonAnchor>
        </>
      )}
    </Screen>
  );
}

function Withdrawal({ sitting }: { sitting: Sitting }) {
  const { t } = useTranslation();
  const [asking, setAsking] = useState(false);
  const [failed, setFailed] = useState(false);
  // After a shorter pair, this button can be where the answer was.
  const ready = usePastDoubleTap();
  const close = () => setAsking(false);
  return (
    <div className={styles.foot}>
      <Button variant="quiet" size="small" disabled={!ready} onClick={() => setAsking(true)}>
        {t("survey.withdraw")}
      </Button>
      {asking && (
        <Dialog title={t("survey.withdraw")} closeLabel={t("ui.close")} onClose={close}>
          <Stack>
            <p>{t("survey.withdrawWarning")}</p>
            {failed && <Notice tone="danger">{t("survey.ended.unreachable")}</Notice>}
            <Row>
              <Button
                variant="danger"
                onClick={() => sitting.withdraw().catch(() => setFailed(true))}
              >
                {t("survey.erase")}
              </Button>
              <Button onClick={close}>{t("ui.cancel")}</Button>
            </Row>
          </Stack>
        </Dialog>
      )}
    </div>
  );
}
