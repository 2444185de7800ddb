import { useState } from "react";
import { Select, TextField } from "@/ui/Fields";

const ENCODINGS = [
  { value: "", label: "Unicode (UTF-8 or UTF-16)" },
  { value: "cp1252", label: "Western European (Windows)" },
  { value: "mac_roman", label: "Western European (old Mac)" },
  { value: "cp1250", label: "Central European (Windows)" },
  { value: "cp1251", label: "Cyrillic (Windows)" },
  { value: "gb18030", label: "Simplified Chinese (GB)" },
  { value: "cp950", label: "Traditional Chinese (Big5)" },
  { value: "cp932", label: "Japanese (Shift JIS)" },
];

interface Options {
  encoding?: string | null;
  sheet?: string | null;
}

/** A field that has the files read again when it is left, and not at every key. */
export function SettingField(props: {
  label: string;
  hideLabel?: boolean;
  hint?: string;
  value: string;
  onChange: (value: string) => void;
}) {
  const [draft, setDraft] = useState<string>();
  const commit = () => {
    if (draft !== undefined && draft !== props.value) props.onChange(draft);
  };
  return (
    <TextField
      {...props}
      value={draft ?? props.value}
      onChange={setDraft}
      onBlur={commit}
      onKeyDown={(event) => event.key === "Enter" && commit()}
    />
  );
}

/** What cannot always be told from a file itself. */
export function FileOptions({
  options,
  set,
}: {
  options: Options;
  set: (changes: Options) => void;
}) {
  return (
    <>
      <Select
        label="Encoding"
        options={ENCODINGS}
        value={options.encoding ?? ""}
        onChange={(encoding) => set({ encoding: encoding || null })}
      />
      <SettingField
        label="Sheet"
        hint="If a workbook has several."
        value={options.sheet ?? ""}
        onChange={(sheet) => set({ sheet: sheet || null })}
      />
    </>
  );
}
