// The hidden first line of a plan comment: what the comment is about, and what it approves.
import { createHash, createHmac } from "node:crypto";
import type { GitHub } from "./client";

/** What a comment is about. Each subject has a comment of its own. */
export interface Subject {
  /** The folder's path in the repository. */
  root: string;
  /** Empty for all of them. */
  stacks: string[];
  label?: string;
  /** They tell plans apart where no label was given. */
  varFiles?: string[];
}

export interface Planned {
  /** The pull request's commit that was planned. */
  commit: string;
  /** Null when the plan failed. */
  digest: string | null;
  hasWork: boolean;
}

export interface Marker extends Planned {
  commentId: number;
  /** As `varFilesId` gives it. */
  varFiles: string;
  /** Whether a job that knows our secret wrote it, for this pull request. */
  sealed: boolean;
}

/** Anchored at the first character, where no name or prompt can stand. */
const MARKER =
  /^(<!-- evalform v1 subject=(\w+) commit=(\w+) digest=(\S+) -->(?:<!-- vars=(\w+) work=(\w+) -->)?)(?:<!-- seal=(\w+) -->)?/;
const NONE = "none";

function idOf(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);
}

function subjectId({ root, stacks, label }: Subject): string {
  return idOf([root, [...new Set(stacks)].sort(), ...(label ? [label] : [])]);
}

export function varFilesId({ varFiles = [] }: Subject): string {
  return varFiles.length > 0 ? idOf(varFiles) : NONE;
}

function sealOf({ secret, name }: GitHub, number: number, claims: string): string {
  return secret ? createHmac("sha256", secret).update(`${name}#${number} ${claims}`).digest("hex") : NONE;
}

export function markerLine(github: GitHub, number: number, subject: Subject, planned: Planned): string {
  const claims =
    `<!-- evalform v1 subject=${subjectId(subject)} commit=${planned.commit} digest=${planned.digest ?? NONE} -->` +
    `<!-- vars=${varFilesId(subject)} work=${planned.hasWork} -->`;
  return `${claims}<!-- seal=${sealOf(github, number, claims)} -->`;
}

/** Those of the token's own account for this subject, with any var files. Oldest first. */
export async function findMarkers(github: GitHub, number: number, subject: Subject): Promise<Marker[]> {
  return (await github.ownComments(number)).flatMap(({ id, body }) => {
    const [, claims, about, commit, digest, varFiles = NONE, work, seal] = MARKER.exec(body) ?? [];
    if (about !== subjectId(subject)) return [];
    return {
      commentId: id,
      commit: commit!,
      digest: digest === NONE ? null : digest!,
      hasWork: work !== "false",
      varFiles,
      sealed: seal !== NONE && seal === sealOf(github, number, claims!),
    };
  });
}
