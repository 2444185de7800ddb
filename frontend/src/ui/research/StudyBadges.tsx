import type { Schemas } from "@/api/client";
import { Badge } from "@/ui/Facts";
import { capitalised } from "@/ui/format";
import { Row } from "@/ui/Layout";

const TONES = { open: "success", paused: "warning", closed: "neutral" } as const;

export function StudyBadges({ study }: { study: Schemas["Study"] }) {
  if (study.imported) return <Badge>Uploaded labels</Badge>;
  return (
    <Row gap={1}>
      <Badge tone={TONES[study.state]}>{capitalised(study.state)}</Badge>
      {!study.blind && <Badge tone="warning">Not blind</Badge>}
    </Row>
  );
}
