// The workspace that belongs to a folder.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { claimFile } from "./claim";
import { hostAsOwner } from "./host";

export interface LocalWorkspace {
  url: string;
  close(): Promise<void>;
}

/** Makes its folder, which Git must ignore: ingested spans hold conversations. */
export function workspaceFile(folder: string): string {
  const home = join(folder, ".evalform");
  mkdirSync(home, { recursive: true });
  if (!existsSync(join(home, ".gitignore"))) writeFileSync(join(home, ".gitignore"), "*\n");
  return join(home, "workspace.jsonl");
}

/** Uses the process that serves it already, such as `evalform serve`, or else serves it from this one. */
export async function openLocalWorkspace(folder: string): Promise<LocalWorkspace> {
  const file = workspaceFile(folder);
  const claim = await claimFile(file);
  return "release" in claim
    ? hostAsOwner({ file }, claim)
    : { url: claim.url, close: async () => claim.leave() };
}
