import { useStudy } from "@/api/scope";
import { Analyses } from "@/ui/research/Analyses";

export default function Analysis() {
  return <Analyses of={{ study: useStudy().id }} />;
}
