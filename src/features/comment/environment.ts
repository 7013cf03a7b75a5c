// What a CI job's variables say about where it runs. The names are those of GitHub Actions.
import { appendFileSync, readFileSync } from "node:fs";
import * as z from "zod";
import { isLoopback } from "../../api/http/endpoint";
import type { Repository } from "./client";

export const NO_TOKEN = "GITHUB_TOKEN is not set.";

/** Null without a token. */
export function repositoryFromEnvironment(): Repository | null {
  // The action sets the first, which leaves GITHUB_TOKEN to a GitHub provider in the same stack.
  const token = (process.env.EVALFORM_GITHUB_TOKEN || process.env.GITHUB_TOKEN)?.trim();
  if (!token) return null;
  // An HTTP library would quote it in its own complaint.
  if (/[^\x21-\x7e]/.test(token))
    throw new Error("The GitHub token holds a space or a character outside ASCII.");
  const apiUrl = URL.parse(process.env.GITHUB_API_URL || "https://api.github.com");
  if (!apiUrl || !(apiUrl.protocol === "https:" || isLoopback(apiUrl))) {
    throw new Error("GITHUB_API_URL must start with https://, as in https://api.github.com.");
  }
  const [, owner, repo] = /^([\w.-]+)\/([\w.-]+)$/.exec(process.env.GITHUB_REPOSITORY ?? "") ?? [];
  if (!owner || !repo) throw new Error("Set GITHUB_REPOSITORY to the repository, as owner/name.");
  const secret = (process.env.EVALFORM_REVIEW_SECRET || process.env.MISTRAL_API_KEY)?.trim();
  return { apiUrl, token, owner, repo, secret };
}

const eventSchema = z.object({
  pull_request: z.object({ number: z.int(), head: z.object({ sha: z.string() }) }).optional(),
  merge_group: z.object({ head_ref: z.string(), head_sha: z.string() }).optional(),
  commits: z.array(z.object({ id: z.string() })).optional(),
});

function readEvent(): z.infer<typeof eventSchema> {
  const path = process.env.GITHUB_EVENT_PATH;
  if (!path) return {};
  try {
    return eventSchema.parse(JSON.parse(readFileSync(path, "utf8")));
  } catch (cause) {
    throw new Error(`GITHUB_EVENT_PATH names ${path}, which cannot be read as a GitHub event.`, { cause });
  }
}

export interface PullRun {
  number: number;
  /** The author's last one. The checkout holds a trial merge, which reviewers never see. */
  commit: string;
  /** In a merge queue, where the commit also holds the pull requests that are ahead. */
  queued?: boolean;
}

export function pullRequestFromEvent(): PullRun | null {
  const { pull_request: pull, merge_group: group } = readEvent();
  if (pull) return { number: pull.number, commit: pull.head.sha };
  // Only the name of the queue's branch says whose turn it is.
  const number = /\/pr-(\d+)-\w+$/.exec(group?.head_ref ?? "")?.[1];
  return group && number ? { number: Number(number), commit: group.head_sha, queued: true } : null;
}

/** What the push that started this run brought before `commit`, newest first. */
export function pushedBefore(commit: string): string[] {
  const [last, ...earlier] = (readEvent().commits ?? []).map(({ id }) => id).reverse();
  return last === commit ? earlier : [];
}

/** False when this job has no summary. */
export function addToJobSummary(markdown: string): boolean {
  const path = process.env.GITHUB_STEP_SUMMARY;
  if (path) appendFileSync(path, `${markdown}\n`);
  return Boolean(path);
}
