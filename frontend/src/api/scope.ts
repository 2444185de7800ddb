/** What the address is about. The app's layouts load each before they show a page below it. */
import { createContext, use, type Context } from "react";
import type { Schemas } from "./client";

export const UserScope = createContext<Schemas["Account"] | null>(null);
export const ProjectScope = createContext<Schemas["Project"] | null>(null);
export const DatasetScope = createContext<Schemas["Dataset"] | null>(null);
export const StudyScope = createContext<Schemas["Study"] | null>(null);
export const PairScope = createContext<Schemas["Pair"] | null>(null);

function useScope<T>(scope: Context<T | null>): T {
  const value = use(scope);
  if (value === null) throw new Error("This page is registered in the wrong place.");
  return value;
}

export const useUser = () => useScope(UserScope);
export const useProject = () => useScope(ProjectScope);
export const useDataset = () => useScope(DatasetScope);
export const useStudy = () => useScope(StudyScope);
export const usePair = () => useScope(PairScope);
