import { useState } from "react";
import { call } from "@/api/client";
import { useGet } from "@/api/hooks";
import { useStudy } from "@/api/scope";
import { Select } from "@/ui/Fields";
import { AnalysisCard } from "@/ui/research/AnalysisCard";
import { useProjectPath } from "@/ui/research/useProjectPath";

export default function RoundsCard() {
  const study = useStudy();
  const keys = study.definition.questions.map(({ key }) => key);
  const others = (
    useGet("/api/v1/projects/{project_id}/studies/", useProjectPath()).data ?? []
  ).filter(
    ({ id, definition }) =>
      id < study.id && definition.questions.some(({ key }) => keys.includes(key)),
  );
  const [chosen, setChosen] = useState(study.previous);
  const earlier = (
    others.find(({ id }) => id === chosen) ??
    others.find((each) => each.dataset === study.dataset) ??
    others[0]
  )?.id;
  if (!earlier) return null;
  return (
    <AnalysisCard
      title="What changed since an earlier round?"
      description="Each label’s agreement before and after, with an interval for the change."
      submit="Compare the rounds"
      start={() =>
        call("post", "/api/v1/studies/{study_id}/comparison/", {
          path: { study_id: study.id },
          body: { earlier },
        })
      }
    >
      <Select
        label="The earlier round"
        options={others.map(({ id, name }) => ({ value: id, label: name }))}
        value={earlier}
        onChange={setChosen}
      />
    </AnalysisCard>
  );
}
