import { useId } from "react";
import { TextField } from "@/ui/Fields";
import { languageInEnglish } from "@/ui/format";

const SUGGESTED = ["en", "nl", "zh", "zh-Hant", "de", "es", "fr", "it", "ja", "pt"];

export function LanguageField(props: {
  name: string;
  value: string;
  onChange: (code: string) => void;
}) {
  const id = useId();
  const name = languageInEnglish(props.value);
  return (
    <>
      <TextField
        label="Language"
        required
        list={id}
        autoComplete="off"
        hint={name === props.value ? "A code such as en, nl or zh-Hant." : name}
        {...props}
      />
      <datalist id={id}>
        {SUGGESTED.map((code) => (
          <option key={code} value={code}>
            {languageInEnglish(code)}
          </option>
        ))}
      </datalist>
    </>
  );
}
