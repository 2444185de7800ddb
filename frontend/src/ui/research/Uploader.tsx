import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { useProject } from "@/api/scope";
import { FileDrop } from "@/ui/FileDrop";
import { Stack } from "@/ui/Layout";
import { Notice } from "@/ui/Notice";
import { Progress } from "@/ui/Progress";
import { uploadFiles } from "./upload";

export interface Uploaded {
  id: number;
  name: string;
  size: number;
}

interface Props {
  label: string;
  hint?: ReactNode;
  multiple?: boolean;
  onUploaded: (uploads: Uploaded[]) => void;
}

export function Uploader({ onUploaded, ...drop }: Props) {
  const project = useProject();
  const [sent, setSent] = useState(0);
  const upload = useMutation({
    mutationFn: (files: File[]) => uploadFiles(project.id, files, setSent),
    onMutate: () => setSent(0),
    onSuccess: (ids, files) =>
      onUploaded(files.map(({ name, size }, index) => ({ id: ids[index] ?? 0, name, size }))),
  });
  return (
    <Stack gap={3}>
      <FileDrop {...drop} disabled={upload.isPending} onFiles={upload.mutate} />
      {upload.isPending && <Progress label="Uploading" value={sent} />}
      {upload.error && <Notice tone="danger">{upload.error.message}</Notice>}
    </Stack>
  );
}
