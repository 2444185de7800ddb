import { ChartColumn } from "lucide-react";
import { Page } from "@/ui/Page";
import { ReportList } from "@/ui/research/ReportList";
import { Empty } from "@/ui/States";

export default function ReportsPage() {
  return (
    <Page title="Reports">
      <ReportList
        limit={30}
        empty={
          <Empty icon={ChartColumn} title="No reports yet">
            Start one from a study’s Analysis tab, a data set’s Experiments tab, or a survey.
          </Empty>
        }
      />
    </Page>
  );
}
