import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

const gzipped = (file) => gzipSync(file.code ?? file.source, { level: 9 });
const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} KB`;

/** Fails the build when an entry, with its largest language, passes its limit of gzipped bytes. */
export function budgets(limits) {
  return {
    name: "budgets",
    writeBundle(_, bundle) {
      const chunks = Object.values(bundle).filter((file) => file.type === "chunk");
      const languages = chunks.filter((chunk) => chunk.facadeModuleId?.includes("/languages/"));
      const language = Math.max(0, ...languages.map((chunk) => gzipped(chunk).length));
      for (const [name, limit] of Object.entries(limits)) {
        const loaded = new Set([chunks.find((chunk) => chunk.isEntry && chunk.name === name)]);
        let size = language;
        for (const chunk of loaded) {
          size += gzipped(chunk).length;
          chunk.imports.forEach((file) => loaded.add(bundle[file]));
        }
        const verdict = `${name}: ${kilobytes(size)} of gzipped JavaScript, limit ${kilobytes(limit)}`;
        if (size > limit) this.error(verdict);
        this.info(verdict);
      }
    },
  };
}

/** WhiteNoise serves NAME.gz in place of NAME. */
export function precompress() {
  return {
    name: "precompress",
    writeBundle({ dir }, bundle) {
      for (const [name, file] of Object.entries(bundle)) {
        if (/\.(js|css)$/.test(name)) writeFileSync(join(dir, `${name}.gz`), gzipped(file));
      }
    },
  };
}
