import { NumberField, Select } from "@/ui/Fields";

export const MERGES = [
  { value: "or", label: "OR: anyone chose it" },
  { value: "and", label: "AND: everyone chose it" },
  { value: "majority", label: "Majority" },
  { value: "at-least", label: "At least k annotators" },
  { value: "dawid-skene", label: "Dawid–Skene: weighs annotators" },
  { value: "adjudicated", label: "Adjudicated" },
] as const;

export interface Merge {
  merge: (typeof MERGES)[number]["value"];
  k: number;
}

interface Props {
  value: Merge;
  onChange: (changes: Partial<Merge>) => void;
  without?: Merge["merge"];
}

export function MergeField({ value, onChange, without }: Props) {
  const options = MERGES.filter((option) => option.value !== without);
  return (
    <>
      <Select
        label="Merge"
        options={options}
        value={value.merge}
        onChange={(merge) => onChange({ merge })}
      />
      {value.merge === "at-least" && (
        <NumberField
          label="k"
          min={1}
          max={1000}
          value={value.k}
          onChange={(k) => onChange({ k: k ?? 1 })}
        />
      )}
    </>
  );
}
