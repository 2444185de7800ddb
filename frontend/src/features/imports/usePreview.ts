import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Schemas } from "@/api/client";
import { useJob } from "@/api/jobs";

/** Has a worker read the files whenever `request` changes. The last reading shows meanwhile. */
export function usePreview<Outcome>(request: unknown, start: () => Promise<Schemas["Job"]>) {
  const started = useQuery({
    queryKey: ["preview", request],
    queryFn: start,
    staleTime: "static",
    gcTime: 0,
    placeholderData: keepPreviousData,
  });
  const job = useJob(started.data?.id).data;
  const [last, setLast] = useState<Schemas["Job"]>();
  if (job?.state === "done" && job.id !== last?.id) setLast(job);
  return {
    job,
    error: started.error,
    preview: last?.outcome as Outcome | undefined,
    current: job?.state === "done" && !started.isPlaceholderData && !started.error,
  };
}
