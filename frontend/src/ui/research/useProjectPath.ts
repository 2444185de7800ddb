import { useProject } from "@/api/scope";

/** The input of a request about the current project. */
export const useProjectPath = () => ({ path: { project_id: useProject().id } });
