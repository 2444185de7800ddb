import { useDataset } from "@/api/scope";
import { Analyses } from "@/ui/research/Analyses";

export default function Experiments() {
  return <Analyses of={{ dataset: useDataset().id }} />;
}
