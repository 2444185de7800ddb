import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Schemas } from "@/api/client";
import { date, number } from "@/ui/format";
import { Table } from "@/ui/Table";
import { studyAddress } from "./addresses";
import { StudyBadges } from "./StudyBadges";

export function StudyTable({ studies, empty }: { studies: Schemas["Study"][]; empty?: ReactNode }) {
  return (
    <Table
      label="List of studies"
      rows={studies}
      empty={empty}
      columns={[
        { header: "Study", cell: (study) => <Link to={studyAddress(study)}>{study.name}</Link> },
        { header: "State", cell: (study) => <StudyBadges study={study} /> },
        { header: "Data set", cell: (study) => study.dataset_name },
        { header: "Scheme", cell: (study) => study.definition.name },
        { header: "Pairs", kind: "number", cell: (study) => number(study.pair_count) },
        { header: "Started", kind: "nowrap", cell: (study) => date(study.created_at) },
      ]}
    />
  );
}
