import { useState, useSyncExternalStore } from "react";
import type { Desk, Verdict } from "./Desk";
import { Header } from "./Header";
import { Idle, Troubles } from "./Messages";
import { Sheet } from "./Sheet";
import styles from "./Workroom.module.css";

export function Workroom({ desk }: { desk: Desk }) {
  const state = useSyncExternalStore(desk.subscribe, () => desk.state);
  const [revisited, setRevisited] = useState<string>();
  const { study, tasks, past } = state;
  const place = past.findIndex(({ id }) => id === revisited);
  const earlier = past[place];
  const task = earlier ?? tasks[0];

  async function back() {
    if (state.more && place + 2 >= past.length) await desk.loadEarlier().catch(() => undefined);
    setRevisited(desk.state.past[place + 1]?.id ?? revisited);
  }

  function save(verdict: Verdict, milliseconds: number) {
    if (!task) return;
    desk.save(task, verdict, milliseconds);
    // A practice pair stays, to show its known answer.
    setRevisited(task.practice ? task.id : undefined);
  }

  const onBack = place + 1 < past.length ? back : undefined;
  return (
    <div className={styles.room}>
      <Header state={state} />
      <main className={styles.main}>
        <Troubles state={state} onDismiss={desk.dismiss} />
        {task ? (
          <Sheet
            key={task.id}
            study={study}
            task={task}
            earlier={earlier}
            stepsBack={place + 1}
            onSave={save}
            onBack={onBack}
            onForward={earlier && (() => setRevisited(past[place - 1]?.id))}
            onResume={() => setRevisited(undefined)}
          />
        ) : (
          <Idle state={state} onBack={onBack} onCheck={desk.sync} />
        )}
      </main>
    </div>
  );
}
