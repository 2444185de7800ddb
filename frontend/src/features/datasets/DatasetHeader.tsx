import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useDataset } from "@/api/scope";
import { ButtonLink } from "@/ui/ButtonLink";
import { count, languageInEnglish } from "@/ui/format";
import { Page } from "@/ui/Page";
import { projectAddress } from "@/ui/research/addresses";

export function DatasetHeader({ children }: { children: ReactNode }) {
  const dataset = useDataset();
  const project = projectAddress(dataset.project);
  return (
    <Page
      title={dataset.name}
      back={{ to: `${project}/datasets`, label: "Data sets" }}
      description={`${count(dataset.size, "pair")} · ${languageInEnglish(dataset.language)}`}
      actions={
        <ButtonLink to={`${project}/studies/new?dataset=${dataset.id}`} icon={Plus}>
          Start a study
        </ButtonLink>
      }
    >
      {children}
    </Page>
  );
}
