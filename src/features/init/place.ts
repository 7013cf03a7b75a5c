// Where a project lies in its repository. GitHub reads workflows only at the top, so several projects share that folder.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { readIfThere } from "../../engine/plugin/files";
import { pathInRepository } from "../shared/git";

export interface Place {
  /** From the top of the repository. Empty at the top. */
  folder: string;
  /** Sets this project's workflows and state apart from those of the others. Empty at the top. */
  slug: string;
  /** Whether a folder above it has npm workspaces, and so may get its packages. */
  inWorkspaces?: boolean;
}

export const TOP: Place = { folder: "", slug: "" };

/** Workflows and their caches would read these as expressions or patterns. */
const SPECIAL = /[\p{Cc}\\$*?![\]{}]/u;
/** With a hash and a prefix, it still fits the name of a PostgreSQL schema. */
const LONGEST_SLUG = 40;

/** From the project's folder. */
export function workflowPath({ folder, slug }: Place, kind: string): string {
  const up = folder && folder.replace(/[^/]+/g, "..") + "/";
  return `${up}.github/workflows/${["evalform", slug, kind].filter(Boolean).join("-")}.yml`;
}

export function folderLine({ folder }: Place): string {
  return `working-directory: ${JSON.stringify(folder)}`;
}

/** Outside a repository, this folder is taken for the top of a future one. */
export async function findPlace(): Promise<Place> {
  const folder = (await pathInRepository().catch(() => "")).replace(/\/$/, "");
  if (!folder) return TOP;
  const [special] = SPECIAL.exec(folder) ?? [];
  if (special) {
    throw new Error(
      `A workflow cannot name the folder ${JSON.stringify(folder)}, which holds ${JSON.stringify(special)}. Nothing was written.`,
    );
  }
  const words = folder.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  const inWorkspaces = folder
    .split("/")
    .some((_, at) => /"workspaces"\s*:/.test(readIfThere(`${"../".repeat(at + 1)}package.json`)));
  const plain = { folder, inWorkspaces, slug: words.join("-").slice(0, LONGEST_SLUG) };
  // "a/b" and "a-b" give the same words.
  const isAnothers = (path: string): boolean =>
    existsSync(path) && !readFileSync(path, "utf8").includes(folderLine(plain));
  const taken = ["plan", "apply", "drift"].some((kind) => isAnothers(workflowPath(plain, kind)));
  if (plain.slug && !taken) return plain;
  const hash = createHash("sha256").update(folder).digest("hex").slice(0, 8);
  return { ...plain, slug: [plain.slug, hash].filter(Boolean).join("-") };
}
