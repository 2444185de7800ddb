import { mount } from "@/ui/mount";
import { ApiError, call } from "@/api/client";
import { startTranslations } from "@/i18n/translations";
import { Ended, Survey } from "./Survey";
import { Sitting } from "./Sitting";

async function open() {
  const [, , code = "", id] = location.pathname.split("/");
  if (code !== "preview")
    return new Sitting(await call("get", "/api/v1/respond/{code}/", { path: { code } }), code);
  return new Sitting(
    await call("get", "/api/v1/surveys/{survey_id}/preview/", { path: { survey_id: Number(id) } }),
  );
}

try {
  const sitting = await open();
  await Promise.all([startTranslations(sitting.front.language), sitting.resume()]);
  addEventListener("online", sitting.send);
  mount(<Survey sitting={sitting} />);
} catch (error) {
  await startTranslations();
  const missing = error instanceof ApiError && [401, 404].includes(error.status);
  mount(<Ended ending={missing ? "missing" : "unreachable"} />);
}
