import { useState, type ReactNode } from "react";
import { Button } from "@/ui/Button";
import { Muted, Row } from "@/ui/Layout";
import { Page } from "@/ui/Page";
import { Uploader, type Uploaded } from "@/ui/research/Uploader";

interface Props {
  title: string;
  description: string;
  back: { to: string; label: string };
  formats: string;
  single?: boolean;
  children: (uploads: Uploaded[]) => ReactNode;
}

export function ImportFrame({ formats, single, children, ...page }: Props) {
  return (
    <Page {...page}>
      <Files formats={formats} single={single}>
        {children}
      </Files>
    </Page>
  );
}

/** First the files, then what was made of them. */
export function Files({
  formats,
  single,
  children,
}: Pick<Props, "formats" | "single" | "children">) {
  const [uploads, setUploads] = useState<Uploaded[]>([]);
  if (!uploads.length) {
    return (
      <Uploader
        multiple={!single}
        label="Choose files, or drop them here"
        hint={formats}
        onUploaded={setUploads}
      />
    );
  }
  return (
    <>
      <Row justify="space-between">
        <Muted>{uploads.map((upload) => upload.name).join(", ")}</Muted>
        <Button size="small" onClick={() => setUploads([])}>
          Choose other files
        </Button>
      </Row>
      {children(uploads)}
    </>
  );
}

/** What the files' names have in common, without their endings or splits. */
export function suggestedName(uploads: Uploaded[]) {
  const [first = [], ...others] = uploads.map(({ name }) =>
    name.replace(/\.\w+$/, "").split(/[-_ .]+/),
  );
  const shared = first.filter((word) => others.every((words) => words.includes(word)));
  return (shared.length ? shared : first).join(" ");
}
