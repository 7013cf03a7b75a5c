// Names a plan by what it would do, so that an apply can be held to the plan that was reviewed.
import { scryptSync } from "node:crypto";
import { digestOf } from "../../../model/digest";
import type { StackReport, Workspace } from "../report";

/** What passwords are stored with: about a third of a second and 128 MB for each guess. */
const SLOW = { N: 2 ** 17, r: 8, p: 1, maxmem: 2 ** 28 };

/** `content` holds one entry for each change, in any order. A digest is public, so one over secrets is slow. */
export function stackDigest(
  name: string | null,
  workspaces: Workspace[],
  content: unknown[],
  guessable = false,
): string {
  const ids = workspaces.map(({ id }) => id).sort();
  const quick = digestOf([name, ids, content.map(digestOf).sort()]);
  return guessable && content.length > 0
    ? scryptSync(quick, `evalform ${ids.join()}`, 32, SLOW).toString("hex")
    : quick;
}

/** A folder of one stack has one digest, so that there is no wrong one to paste. */
export function overallDigest(stacks: StackReport[]): string | null {
  const digests = stacks.map(({ digest }) => digest);
  if (digests.includes(null)) return null;
  return digests.length === 1 ? digests[0]! : digestOf(digests.sort());
}
