import { Select } from "@/ui/Fields";
import { LANGUAGES, languageName, setLanguage, useTranslation } from "./translations";

export function LanguageSelect() {
  const { t, language } = useTranslation();
  return (
    <Select
      label={t("ui.language")}
      hideLabel
      value={language}
      onChange={(code) => void setLanguage(code, { remember: true })}
      options={LANGUAGES.map((code) => ({ value: code, label: languageName(code) }))}
    />
  );
}
