import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A socket's path may have about 100 bytes. */
const LONGEST_TEMP_PATH = 62;

/** For sockets and plans: the user's alone, and gone when the process ends. */
export function privateFolder(): string {
  const temp = Buffer.byteLength(tmpdir()) > LONGEST_TEMP_PATH ? "/tmp" : tmpdir();
  const folder = mkdtempSync(join(temp, `evalform-${process.pid}-`));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
