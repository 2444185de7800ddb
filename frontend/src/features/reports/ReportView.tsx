import { Copy } from "lucide-react";
import type { Schemas } from "@/api/client";
import { Button } from "@/ui/Button";
import { Facts } from "@/ui/Facts";
import { Notice } from "@/ui/Notice";
import { toast } from "@/ui/Toasts";
import { Exhibit } from "./Exhibit";
import styles from "./Report.module.css";

type Block = Schemas["PageSection"]["blocks"][number];

const PROVENANCE = "To repeat this report";

export function ReportView({ job, page }: { job: Schemas["Job"]; page: Schemas["ReportPage"] }) {
  const { fingerprint, seed, versions } = page.provenance;
  const titles = [...page.sections.map((section) => section.title), PROVENANCE];
  return (
    <div className={styles.report}>
      <article>
        {page.sections.map(({ title, blocks }, index) => (
          <section key={index} id={`section-${index}`}>
            <h2>{title}</h2>
            {blocks.map((block, place) => (
              <BlockView key={place} block={block} job={job} />
            ))}
          </section>
        ))}
        <section id={`section-${page.sections.length}`}>
          <h2>{PROVENANCE}</h2>
          <Facts
            items={[
              ["Input fingerprint", <code key="code">{fingerprint}</code>],
              ["Seed", seed ?? "none needed"],
              [
                "Versions",
                Object.entries(versions)
                  .map((entry) => entry.join(" "))
                  .join(", "),
              ],
            ]}
          />
        </section>
      </article>
      <nav aria-label="Sections">
        {titles.map((title, index) => (
          <a key={index} href={`#section-${index}`}>
            {title}
          </a>
        ))}
      </nav>
    </div>
  );
}

function BlockView({ block, job }: { block: Block; job: Schemas["Job"] }) {
  if (block.kind === "table") return <Exhibit table={block} job={job} />;
  if (block.kind === "headline") {
    return (
      <div className={styles.headline}>
        <span>{block.name}</span>
        <p>
          <strong>{block.number.text}</strong>
          {block.number.ci_text && ` 95% interval ${block.number.ci_text}`}
        </p>
        <p>{block.meaning}</p>
      </div>
    );
  }
  if (block.tone === "warning") return <Notice tone="warning">{block.text}</Notice>;
  if (block.tone === "code") return <pre>{block.text}</pre>;
  if (block.tone !== "quote") return <p className={styles[block.tone]}>{block.text}</p>;
  const copy = () => navigator.clipboard.writeText(block.text).then(() => toast("Copied."));
  return (
    <blockquote>
      <p>{block.text}</p>
      {window.isSecureContext && (
        <Button size="small" icon={Copy} onClick={copy}>
          Copy
        </Button>
      )}
    </blockquote>
  );
}
