import { Grid, Muted, Section, Stack } from "@/ui/Layout";
import { Panels } from "@/ui/registry";
import { ReportList } from "./ReportList";

/** What can be run on a study or a data set, and what has been. */
export function Analyses({ of }: { of: { study: number } | { dataset: number } }) {
  return (
    <Stack gap={6}>
      <Grid min={26}>
        <Panels place={"study" in of ? "study-analysis" : "dataset-analysis"} />
      </Grid>
      <Section title="Earlier reports">
        <ReportList of={of} empty={<Muted>None yet. What you run above is kept here.</Muted>} />
      </Section>
    </Stack>
  );
}
