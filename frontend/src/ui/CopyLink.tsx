import { Check, Copy } from "lucide-react";
import { useRef, useState, type ReactNode } from "react";
import { Button } from "./Button";
import styles from "./CopyLink.module.css";
import { TextField } from "./Fields";

export function CopyLink({
  label,
  value,
  hint,
}: {
  label: string;
  value: string;
  hint?: ReactNode;
}) {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();

  async function copy() {
    input.current?.select();
    // A page served over plain HTTP on a local network has no navigator.clipboard.
    if (window.isSecureContext) await navigator.clipboard.writeText(value);
    else document.execCommand("copy");
    setCopied(value);
  }

  return (
    <div className={styles.copy}>
      <TextField
        ref={input}
        label={label}
        hint={hint}
        value={value}
        readOnly
        onChange={() => undefined}
        onFocus={(event) => event.target.select()}
      />
      <Button icon={copied === value ? Check : Copy} aria-live="polite" onClick={copy}>
        {copied === value ? "Copied" : "Copy"}
      </Button>
    </div>
  );
}
