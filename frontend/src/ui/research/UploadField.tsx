import { Uploader, type Uploaded } from "./Uploader";

interface Props {
  label: string;
  hint: string;
  value: Uploaded[];
  onChange: (uploads: Uploaded[]) => void;
}

export const idsOf = (uploads: Uploaded[]) => uploads.map(({ id }) => id);

/** Optional files for a job. Once chosen, their names replace the hint. */
export function UploadField({ label, hint, value, onChange }: Props) {
  return (
    <Uploader
      multiple
      label={label}
      hint={value.map(({ name }) => name).join(", ") || hint}
      onUploaded={onChange}
    />
  );
}
