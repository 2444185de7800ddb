import { mount } from "@/ui/mount";
import { startTranslations } from "@/i18n/translations";
import { Loading } from "@/ui/States";

await startTranslations();
mount(<Loading />);
