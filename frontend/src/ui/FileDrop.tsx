import { Upload } from "lucide-react";
import { useId, useState, type ReactNode } from "react";
import styles from "./FileDrop.module.css";

interface Props {
  label: string;
  hint?: ReactNode;
  accept?: string;
  multiple?: boolean;
  disabled?: boolean;
  onFiles: (files: File[]) => void;
}

/** The file input itself covers the area, so clicking, dropping and the keyboard are native. */
export function FileDrop({ label, hint, onFiles, ...input }: Props) {
  const [over, setOver] = useState(false);
  const id = useId();
  return (
    <div className={styles.drop} data-over={over || undefined}>
      <Upload aria-hidden />
      <label htmlFor={id}>{label}</label>
      {hint && <p id={`${id}-hint`}>{hint}</p>}
      <input
        {...input}
        id={id}
        type="file"
        aria-describedby={hint ? `${id}-hint` : undefined}
        onDragEnter={() => setOver(true)}
        onDragLeave={() => setOver(false)}
        onDrop={() => setOver(false)}
        onChange={({ target }) => {
          const files = [...(target.files ?? [])];
          // A mended file of the same name must count as a change.
          target.value = "";
          if (files.length) onFiles(files);
        }}
      />
    </div>
  );
}
