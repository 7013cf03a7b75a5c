// A state that the engine could not save is the only record of what its apply made.
import { randomUUID } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { resolve } from "node:path";
import type { EngineDiagnostic } from "./read-diagnostics";

/** These mostly lie on several disks. The last is memory. */
const usualPlaces = (): string[] => [".", homedir(), tmpdir(), "/var/tmp", "/dev/shm"];

function saveIn(folder: string, state: string): string | null {
  const file = resolve(folder, `evalform-${randomUUID().slice(0, 8)}.tfstate.rescued`);
  try {
    writeFileSync(file, state, { mode: 0o600, flag: "wx", flush: true });
    return file;
  } catch (error) {
    if (/^(ENOSPC|EDQUOT|EFBIG|EIO)$/.test((error as NodeJS.ErrnoException).code!))
      rmSync(file, { force: true });
    return null;
  }
}

/** Saves it where there is room. Where there is none, the error itself holds the state. `restore` says how to put it back. */
export function rescueState(state: string, restore: string, places = usualPlaces()): EngineDiagnostic {
  const file = places.reduce<string | null>((saved, folder) => saved ?? saveIn(folder, state), null);
  const advice = `Before any other apply, mend the cause and ${restore}.`;
  return {
    severity: "error",
    summary: "The engine could not save the state.",
    detail: file
      ? `A copy, which only you can read, is in ${file}\n${advice}`
      : `There was no room for a copy, so save the last line here as a file. It may hold secrets.\n${advice}\n\n${state}`,
  };
}
