import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import openapiTS, { astToString } from "openapi-typescript";

const folder = mkdtempSync(join(tmpdir(), "blindpair-"));
try {
  const schema = execFileSync("python", ["../manage.py", "spectacular", "--format=openapi-json"], {
    env: { ...process.env, BLINDPAIR_DATA_DIR: folder },
    maxBuffer: Infinity,
  });
  // A field with a default may be left out of a request.
  const types = await openapiTS(JSON.parse(schema), { defaultNonNullable: false });
  writeFileSync("src/api/schema.d.ts", astToString(types));
} finally {
  rmSync(folder, { recursive: true });
}
