import type { Schemas } from "@/api/client";
import { Select, TextField } from "@/ui/Fields";
import { capitalised, number } from "@/ui/format";
import { Grid } from "@/ui/Layout";

export interface PairFilter {
  search: string;
  /** Each is `name=value`. */
  filter: string[];
}

interface Props {
  dataset: Schemas["Dataset"];
  value: PairFilter;
  onChange: (value: PairFilter) => void;
}

const FIRST = ["gold", "split"];
const MOST_FACETS = 11;

export function PairFilters({ dataset, value, onChange }: Props) {
  const facets = Object.entries(dataset.facets)
    .filter(([name, counts]) => Object.keys(counts).length > 1 && !name.includes("="))
    .toSorted(([a], [b]) => FIRST.indexOf(b) - FIRST.indexOf(a))
    .slice(0, MOST_FACETS);
  return (
    <Grid min={10} gap={3}>
      <TextField
        label="Search"
        type="search"
        placeholder="Words, or an id"
        value={value.search}
        onChange={(search) => onChange({ ...value, search })}
      />
      {facets.map(([name, counts]) => {
        const about = (condition: string) => condition.startsWith(`${name}=`);
        const others = value.filter.filter((condition) => !about(condition));
        const options = Object.entries(counts).map(([each, count]) => ({
          value: `${name}=${each}`,
          label: `${each} (${number(count)})`,
        }));
        return (
          <Select
            key={name}
            label={capitalised(name)}
            options={[{ value: "", label: "Any" }, ...options]}
            value={value.filter.find(about) ?? ""}
            onChange={(chosen) =>
              onChange({ ...value, filter: chosen ? [...others, chosen] : others })
            }
          />
        );
      })}
    </Grid>
  );
}
