import type { Schemas } from "@/api/client";
import { Notice } from "@/ui/Notice";
import { JobProgress } from "@/ui/research/JobProgress";
import { Loading } from "@/ui/States";

interface Props {
  job?: Schemas["Job"];
  error: Error | null;
  current: boolean;
  preview?: { problem: string };
}

/** How the reading of the files stands: under way, failed, or stopped at a problem. */
export function Reading({ job, error, current, preview }: Props) {
  if (error) return <Notice tone="danger">{error.message}</Notice>;
  // A quick second reading shows nothing, so that the page does not jump at each correction.
  if (job && !current && (!preview || job.step || job.finished_at || job.no_worker)) {
    return <JobProgress job={job} />;
  }
  if (!preview) return <Loading label="Reading…" />;
  if (!preview.problem) return null;
  return (
    <Notice tone="danger" title="This needs your attention first">
      {preview.problem}
    </Notice>
  );
}
