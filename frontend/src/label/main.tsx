import { mount } from "@/ui/mount";
import { ApiError, call } from "@/api/client";
import { startTranslations } from "@/i18n/translations";
import { Desk } from "./Desk";
import { Workroom } from "./Workroom";
import { signInAddress, Unavailable } from "./Messages";

const RENEWAL = 60_000;
const path = { study_id: Number(location.pathname.split("/")[2]) || 0 };

async function open() {
  const [session, study] = await Promise.all([
    call("get", "/api/v1/session/", {}),
    call("get", "/api/v1/labelling/studies/{study_id}/", { path }),
    translations,
  ]);
  const desk = new Desk(study, session.user?.id ?? 0);
  void desk.sync().then(() => desk.loadEarlier().catch(() => undefined));
  addEventListener("online", desk.sync);
  // Only someone who is there keeps their pairs; a forgotten tab lets them return to the pool.
  let present = false;
  for (const sign of ["keydown", "pointermove"]) addEventListener(sign, () => (present = true));
  setInterval(() => {
    if (present) void desk.sync();
    present = false;
  }, RENEWAL);
  document.title = `${study.name} · Blindpair`;
  return desk;
}

const translations = startTranslations();
try {
  mount(<Workroom desk={await open()} />);
} catch (error) {
  await translations;
  const status = error instanceof ApiError ? error.status : 0;
  if (status === 401) location.replace(signInAddress());
  else mount(<Unavailable missing={status === 404} />);
}
