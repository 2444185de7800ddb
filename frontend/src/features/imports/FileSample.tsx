import { Disclosure } from "@/ui/Layout";
import { Table } from "@/ui/Table";

export interface Sample {
  name: string;
  kind: string;
  columns: string[];
  rows: string[][];
}

const MOST_COLUMNS = 60;
const LONGEST = 50;

export function FileSample({ file, open }: { file: Sample; open?: boolean }) {
  const cut = (text = "") => (text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text);
  return (
    <Disclosure summary={`The first rows of ${file.name}, read as ${file.kind}`} open={open}>
      <Table
        label={`Rows of ${file.name}`}
        rows={file.rows}
        columns={file.columns.slice(0, MOST_COLUMNS).map((header, index) => ({
          header,
          kind: "nowrap",
          cell: (row: string[]) => cut(row[index]),
        }))}
      />
    </Disclosure>
  );
}
