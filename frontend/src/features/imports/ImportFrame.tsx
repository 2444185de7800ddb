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

/** First the files, then what was made of them. */
export function ImportFrame({ formats, single, children, ...page }: Props) {
  const [uploads, setUploads] = useState<Uploaded[]>([]);
  const names = uploads.map((upload) => upload.name).join(", ");
  return (
    <Page {...page}>
      {uploads.length ? (
        <>
          <Row justify="space-between">
            <Muted>{names}</Muted>
            <Button size="small" onClick={() => setUploads([])}>
              Choose other files
            </Button>
          </Row>
          {children(uploads)}
        </>
      ) : (
        <Uploader
          multiple={!single}
          label="Choose files, or drop them here"
          hint={formats}
          onUploaded={setUploads}
        />
      )}
    </Page>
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
