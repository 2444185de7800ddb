import type { Schemas } from "@/api/client";
import { Select } from "@/ui/Fields";
import { Card, Disclosure, Grid } from "@/ui/Layout";
import { FileOptions, SettingField } from "./FileOptions";
import { FileSample, type Sample } from "./FileSample";

export type PairOptions = Schemas["PairOptionsRequest"];
export type Meaning = NonNullable<PairOptions["gold_map"]>[string];

const ROLES = {
  text: "Text",
  hypothesis: "Hypothesis",
  id: "Id",
  split: "Split",
  gold: "Gold label",
};
type Role = keyof typeof ROLES;
const WITHOUT: Partial<Record<Role, string>> = {
  id: "None: number the rows",
  split: "None",
  gold: "None",
};
const MEANINGS: Meaning[] = ["entailment", "neutral", "contradiction", "non-entailment", "none"];
const REPEATS = [
  { value: "refuse", label: "Stop and tell me" },
  { value: "first", label: "Keep the first" },
  { value: "rename", label: "Keep both, adding #2" },
] as const;

export interface PairPreview {
  files: (Sample & { roles: Record<Role, string | null>; split: string })[];
  gold_values: Record<string, Meaning | null>;
  splits: Record<string, number>;
  gold: Record<string, number>;
  first: { id: string; split: string; text: string; hypothesis: string; gold: string | null }[];
  problem: string;
}

interface Props {
  preview: PairPreview;
  options: PairOptions;
  set: (changes: PairOptions) => void;
}

export function PairCorrections({ preview, options, set }: Props) {
  const { files, problem } = preview;
  const columns = [...new Set(files.flatMap((file) => file.columns))].map((name) => ({
    value: name,
    label: name,
  }));
  const found = (role: Role) => {
    const names = files.map((file) => file.roles[role]);
    return names.includes(null) ? null : names.find(Boolean) || (WITHOUT[role] ? "" : null);
  };
  return (
    <Card title="How it was understood" description="Other columns are kept as attributes.">
      {files.length > 0 && (
        <Grid min={10}>
          {(Object.keys(ROLES) as Role[]).map((role) => (
            <Select
              key={role}
              label={`${ROLES[role]} column`}
              options={WITHOUT[role] ? [{ value: "", label: WITHOUT[role] }, ...columns] : columns}
              value={options[role] ?? found(role)}
              onChange={(column) => set({ [role]: column })}
            />
          ))}
          {files.map(
            ({ name, split, roles }) =>
              !roles.split && (
                <SettingField
                  key={name}
                  label={`Split of ${name}`}
                  value={split}
                  onChange={(chosen) => set({ splits: { ...options.splits, [name]: chosen } })}
                />
              ),
          )}
        </Grid>
      )}
      <GoldMeanings
        found={preview.gold_values}
        chosen={options.gold_map}
        none="no gold label"
        onChange={(gold_map) => set({ gold_map })}
      />
      <Disclosure summary="Repeated ids, encoding and sheet" open={!!problem || undefined}>
        <Grid min={14}>
          <Select
            label="When an id is repeated"
            options={REPEATS}
            value={options.repeats ?? "refuse"}
            onChange={(repeats) => set({ repeats })}
          />
          <FileOptions options={options} set={set} />
        </Grid>
      </Disclosure>
      {files.map((file, index) => (
        <FileSample key={index} file={file} open={!!problem && !index} />
      ))}
    </Card>
  );
}

interface MeaningsProps {
  found: Record<string, Meaning | null>;
  chosen?: Record<string, Meaning>;
  none: string;
  onChange: (chosen: Record<string, Meaning>) => void;
}

export function GoldMeanings({ found, chosen, none, onChange }: MeaningsProps) {
  const options = MEANINGS.map((each) => ({ value: each, label: each === "none" ? none : each }));
  if (!Object.keys(found).length) return null;
  return (
    <Grid min={10}>
      {Object.entries(found).map(([value, meaning]) => (
        <Select
          key={value}
          label={`“${value}” means`}
          options={options}
          value={chosen?.[value] ?? meaning}
          onChange={(picked) => onChange({ ...chosen, [value]: picked })}
        />
      ))}
    </Grid>
  );
}
