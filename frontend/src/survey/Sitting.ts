/** One respondent's way through a survey. Without a `code` it is a preview, and sends nothing. */
import { ApiError, call, type Schemas } from "@/api/client";
import { Outbox, randomKey } from "@/api/Outbox";

export type Front = Schemas["FrontPage"];
export type Given = Omit<Schemas["SurveyAnswerRequest"], "position">;
export type Ending = "withdrawn" | "closed" | "full" | "missing" | "prolific" | "unreachable";

export interface SittingState {
  questions?: Schemas["SurveyQuestion"][];
  /** How many the server has stored. */
  answered: number;
  /** The question to show. */
  position: number;
  completion_code: string;
  offline?: boolean;
  ended?: Ending;
}

const LONGEST_WAIT = 15_000;

function prolificVisit() {
  const given = new URLSearchParams(location.search);
  const [participant, study, session] = ["PROLIFIC_PID", "STUDY_ID", "SESSION_ID"].map(
    (name) => given.get(name) ?? "",
  );
  return participant ? { participant, study, session } : undefined;
}

export class Sitting {
  state: SittingState = { answered: 0, position: 0, completion_code: "" };
  readonly front: Front & { questions?: SittingState["questions"] };
  readonly path?: { code: string };
  private readonly listeners = new Set<() => void>();
  private readonly stored: string;
  private secret: string;
  private sending = false;
  private failures = 0;

  constructor(front: Sitting["front"], code?: string) {
    this.front = front;
    this.path = code ? { code } : undefined;
    this.stored = `blindpair.survey.${code}.${prolificVisit()?.participant ?? ""}`;
    this.secret = localStorage.getItem(this.stored) ?? "";
  }

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  async resume() {
    const { path, secret, front } = this;
    if (path && secret) {
      try {
        this.update(
          await call("post", "/api/v1/respond/{code}/resume/", { path, body: { secret } }),
        );
        return void this.send();
      } catch (error) {
        if (!(error instanceof ApiError && error.status === 404)) throw error;
      }
    }
    if (front.status !== "open") this.update({ ended: front.status });
    else if (front.prolific && !prolificVisit()) this.update({ ended: "prolific" });
  }

  async start(background: Record<string, string>) {
    const { path } = this;
    if (!path) return this.update({ questions: this.front.questions });
    // Kept before it is sent, so that a lost reply does not make a second respondent.
    this.secret = localStorage.getItem(this.stored) ?? randomKey();
    localStorage.setItem(this.stored, this.secret);
    const body = { secret: this.secret, background, prolific: prolificVisit() };
    this.update(await call("post", "/api/v1/respond/{code}/start/", { path, body }));
  }

  answer(position: number, given: Given) {
    if (position !== this.state.position) return;
    if (!this.path) return this.update({ answered: position + 1 });
    this.outbox.add({ ...given, position, key: String(position) });
    this.update({});
    void this.send();
  }

  async withdraw() {
    const { path, secret } = this;
    if (path) await call("post", "/api/v1/respond/{code}/withdraw/", { path, body: { secret } });
    for (const { key } of this.outbox.entries()) this.outbox.remove(key);
    localStorage.removeItem(this.stored);
    this.update({ ended: "withdrawn", questions: undefined });
  }

  send = async () => {
    const { path, secret } = this;
    if (this.sending || !path) return;
    this.sending = true;
    try {
      for (let answers; (answers = this.outbox.entries()).length;) {
        const reply = await call("post", "/api/v1/respond/{code}/answers/", {
          path,
          body: { secret, answers },
        });
        for (const { key } of answers) this.outbox.remove(key);
        this.update({ ...reply, offline: false });
      }
      this.failures = 0;
    } catch (error) {
      const status = error instanceof ApiError ? error.status : 0;
      if (status === 400 || status === 404)
        return this.update({ ended: this.state.ended ?? "closed" });
      this.update({ offline: true });
      setTimeout(this.send, Math.min(500 * 2 ** this.failures++, LONGEST_WAIT));
    } finally {
      this.sending = false;
    }
  };

  private get outbox() {
    return new Outbox<Schemas["SurveyAnswerRequest"] & { key: string }>(this.secret);
  }

  private update(changes: Partial<SittingState>) {
    const next = { ...this.state, ...changes };
    const waiting = this.path ? this.outbox.entries().map(({ position }) => position + 1) : [];
    this.state = { ...next, position: Math.max(next.answered, ...waiting) };
    this.listeners.forEach((listener) => listener());
  }
}
