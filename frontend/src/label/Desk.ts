/** The annotator's work: pairs held in advance, answers waiting to be sent, and earlier ones. */
import { ApiError, call, type Schemas } from "@/api/client";
import { Outbox, randomKey } from "@/api/Outbox";

export type Task = Schemas["Task"];
export type Past = Schemas["PastTask"];
export type Verdict = Pick<Past, "answer" | "skip_reason" | "note" | "evidence">;
type Save = Schemas["SaveRequest"];

export interface DeskState {
  study: Schemas["Desk"];
  tasks: Task[];
  /** Newest first. */
  past: Past[];
  /** Whether the server has answers from before `past`. */
  more: boolean;
  unsent: number;
  /** Pairs answered or skipped since the server last counted. */
  uncounted: number;
  /** Whether the server may yet give pairs. */
  asking: boolean;
  trouble?: "offline" | "signed-out" | "gone";
  refusal?: string;
}

const HOLD = 5;
const BATCH = 20;
const PAGE = 50;
const LONGEST_WAIT = 15_000;

export class Desk {
  state: DeskState;
  private readonly listeners = new Set<() => void>();
  private readonly outbox: Outbox<Save & { fresh?: boolean }>;
  private readonly path: { study_id: number };
  private sending = false;
  private failures = 0;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(study: Schemas["Desk"], userId: number) {
    this.path = { study_id: study.id };
    this.outbox = new Outbox(`${userId}.${study.id}`);
    this.state = { study, tasks: [], past: [], more: true, unsent: 0, uncounted: 0, asking: true };
  }

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  /** Kept in the browser first, so that the next pair need not wait for the network. */
  save(task: Task, verdict: Verdict, milliseconds: number) {
    const { past, study } = this.state;
    const fresh = !past.some(({ id }) => id === task.id);
    const { guideline_version } = study;
    this.outbox.add({
      ...verdict,
      key: randomKey(),
      task: task.id,
      milliseconds,
      guideline_version,
      fresh: fresh && !task.practice,
    });
    const entry = { ...task, ...verdict, feedback: null };
    this.update({
      past: fresh ? [entry, ...past] : past.map((old) => (old.id === task.id ? entry : old)),
      asking: true,
    });
    void this.sync();
  }

  /** One request at a time keeps saves in order. A failed one is sent again with the same keys. */
  sync = async () => {
    if (this.sending) return;
    this.sending = true;
    clearTimeout(this.timer);
    try {
      do await this.exchange();
      while (this.state.unsent);
      this.failures = 0;
    } catch (error) {
      const status = error instanceof ApiError ? error.status : 0;
      const lost = status === 401 || status === 403 ? "signed-out" : "offline";
      this.update({ trouble: status === 404 ? "gone" : lost });
      this.timer = setTimeout(this.sync, Math.min(500 * 2 ** this.failures++, LONGEST_WAIT));
    } finally {
      this.sending = false;
    }
  };

  async loadEarlier() {
    const query = { limit: PAGE, offset: Math.max(this.state.past.length - PAGE / 2, 0) };
    const path = "/api/v1/labelling/studies/{study_id}/history/";
    const page = await call("get", path, { path: this.path, query });
    const known = new Set(this.state.past.map(({ id }) => id));
    const past = [...this.state.past, ...page.results.filter(({ id }) => !known.has(id))];
    this.update({ past, more: query.offset + PAGE < page.count });
  }

  dismiss = () => this.update({ refusal: undefined });

  private async exchange() {
    const saves = this.outbox.entries().slice(0, BATCH);
    const body = { saves, hold: HOLD };
    // The browser refuses large requests that are to outlive their page.
    const keepalive = JSON.stringify(body).length < 15_000;
    const path = "/api/v1/labelling/studies/{study_id}/exchange/";
    const reply = await call("post", path, { path: this.path, body }, { keepalive });
    for (const { key } of saves) this.outbox.remove(key);
    const refused = saves.filter((save) => reply.refused.some(({ key }) => key === save.key));
    const { tasks, past, study, refusal } = this.state;
    // The pair on screen stays, even if it was taken back meanwhile: its answer is still wanted.
    const kept = reply.tasks.length ? tasks.slice(0, 1) : [];
    const answered = new Set(saves.map((save) => save.task));
    const shown = kept.filter(({ id }) => !answered.has(id));
    this.update({
      study: { ...study, status: reply.status, progress: reply.progress },
      tasks: [...shown, ...reply.tasks.filter(({ id }) => id !== shown[0]?.id)],
      past: past
        .filter(({ id }) => !refused.some((save) => save.task === id))
        .map((old) => ({
          ...old,
          feedback: reply.feedback.find(({ task }) => task === old.id) ?? old.feedback,
        })),
      asking: this.outbox.entries().length > 0,
      trouble: undefined,
      refusal: reply.refused[0]?.detail ?? refusal,
    });
    if (reply.guideline_version !== study.guideline_version) {
      const fresh = await call("get", "/api/v1/labelling/studies/{study_id}/", { path: this.path });
      this.update({ study: fresh });
    }
  }

  private update(changes: Partial<DeskState>) {
    const waiting = this.outbox.entries();
    const next = { ...this.state, ...changes };
    this.state = {
      ...next,
      tasks: next.tasks.filter(({ id }) => !waiting.some((save) => save.task === id)),
      unsent: waiting.length,
      uncounted: waiting.filter((save) => save.fresh).length,
    };
    this.listeners.forEach((listener) => listener());
  }
}
