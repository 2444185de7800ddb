import { useGet } from "./hooks";

/** Follows a job until it has finished. */
export function useJob(id: number | undefined) {
  return useGet(
    "/api/v1/jobs/{job_id}/",
    { path: { job_id: id ?? 0 } },
    { enabled: id !== undefined, poll: (job) => !job?.finished_at && 500 },
  );
}
