import { useStudy } from "@/api/scope";
import { Checkbox } from "@/ui/Choices";
import { useFields } from "@/ui/Form";
import { Card, Grid } from "@/ui/Layout";
import { Panels } from "@/ui/registry";
import { DownloadButtons } from "@/ui/research/DownloadButtons";
import { MergeField, type Merge } from "@/ui/research/MergeField";

export default function Export() {
  const study = useStudy();
  const raw = useFields({ everything: false, pseudonymise: false });
  const { values, set } = useFields<Merge>({ merge: "majority", k: 2 });
  return (
    <Grid min={24}>
      <Card
        title="Each annotator’s answers"
        description="Exactly what agreement is computed on, with notes, times and marked words."
      >
        <Checkbox
          label="Also skips, revisions, practice and excluded answers"
          checked={raw.values.everything}
          onChange={(everything) => raw.set({ everything })}
        />
        <Checkbox
          label="Replace names by pseudonyms"
          checked={raw.values.pseudonymise}
          onChange={(pseudonymise) => raw.set({ pseudonymise })}
        />
        <DownloadButtons path={`studies/${study.id}/export/`} query={raw.values} />
      </Card>
      <Card
        title="Merged labels"
        description="One answer for each pair, with its ties and the distribution of the labels."
      >
        <MergeField value={values} onChange={set} />
        <DownloadButtons
          path={`studies/${study.id}/merged/`}
          query={{ method: values.merge, k: values.k }}
        />
      </Card>
      <Panels place="study-export" />
    </Grid>
  );
}
