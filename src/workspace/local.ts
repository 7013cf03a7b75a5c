// The workspace that belongs to a folder.
import { join } from "node:path";
import { hostWorkspace } from "./host";

export interface LocalWorkspace {
  url: string;
  close(): Promise<void>;
}

export function openLocalWorkspace(folder: string): Promise<LocalWorkspace> {
  return hostWorkspace({ file: join(folder, ".evalform", "workspace.jsonl") }, (_, perform) => perform());
}
