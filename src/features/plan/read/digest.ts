// Names a plan by what it would do, so that an apply can be held to the plan that was reviewed.
import { digestOf } from "../../../model/digest";
import type { StackReport, Workspace } from "../report";

/** `content` holds one entry for each change, in any order. */
export function stackDigest(name: string | null, workspaces: Workspace[], content: unknown[]): string {
  const ids = workspaces.map(({ id }) => id).sort();
  return digestOf([name, ids, content.map(digestOf).sort()]);
}

/** A folder of one stack has one digest, so that there is no wrong one to paste. */
export function overallDigest(stacks: StackReport[]): string | null {
  const digests = stacks.map(({ digest }) => digest);
  if (digests.includes(null)) return null;
  return digests.length === 1 ? digests[0]! : digestOf(digests.sort());
}
