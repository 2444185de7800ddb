import { useNavigate } from "react-router";
import { call } from "@/api/client";
import { useStudy } from "@/api/scope";
import { Section } from "@/ui/Layout";
import { studyAddress } from "@/ui/research/addresses";
import type { Uploaded } from "@/ui/research/Uploader";
import { Files } from "./ImportFrame";
import { ImportForm } from "./ImportForm";
import { LabelReview } from "./LabelImport";

export default function ModelImport() {
  const study = useStudy();
  const navigate = useNavigate();
  const review = (uploads: Uploaded[]) => (
    <LabelReview uploads={uploads}>
      {(body, ready) => (
        <ImportForm
          submit="Add as models"
          ready={ready}
          start={() =>
            call("post", "/api/v1/studies/{study_id}/model-imports/", {
              path: { study_id: study.id },
              body,
            })
          }
          onDone={() => navigate(`${studyAddress(study)}/analysis`)}
        />
      )}
    </LabelReview>
  );
  return (
    <Section
      title="Add a model’s labels"
      description="They never count in people’s agreement. The agreement report compares them with the people’s, and tests whether the model could stand in."
    >
      <Files formats="A file or a column for each model, with this study’s ids and labels. Pairs outside its real work are skipped.">
        {review}
      </Files>
    </Section>
  );
}
