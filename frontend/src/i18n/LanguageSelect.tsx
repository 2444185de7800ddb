import { Select } from "@/ui/Fields";
import { LANGUAGES, languageName, setLanguage, useTranslation } from "./translations";

export function LanguageSelect() {
  const { t, i18n } = useTranslation();
  return (
    <Select
      label={t("ui.language")}
      hideLabel
      value={i18n.language}
      onChange={(code) => void setLanguage(code, { remember: true })}
      options={LANGUAGES.map((code) => ({ value: code, label: languageName(code) }))}
    />
  );
}
