// The one comment that holds a pull request's plan: keeping it current, and reading its digest back.
import { createHash } from "node:crypto";
import pRetry from "p-retry";
import { timingFromEnvironment } from "../../api/http/timing";
import { GitHubError, type Comment, type GitHub } from "./client";

/** What a comment is about. Each subject has a comment of its own. */
export interface Subject {
  /** The folder's path in the repository. */
  root: string;
  /** Empty for all of them. */
  stacks: string[];
}

export interface PlanComment {
  markdown: string;
  /** The pull request's commit that was planned. */
  commit: string;
  /** Null when the plan failed. */
  digest: string | null;
}

export type Posted = { url: string } | { declined: string };

/** Anchored at the first character, where no name or prompt can stand. */
const MARKER = /^<!-- evalform v1 subject=(\w+) commit=(\w+) digest=(\S+) -->/;
const FAILED = "none";

function idOf({ root, stacks }: Subject): string {
  const key = JSON.stringify([root, [...new Set(stacks)].sort()]);
  return createHash("sha256").update(key).digest("hex").slice(0, 16);
}

async function findComment(github: GitHub, number: number, subject: Subject): Promise<Comment | undefined> {
  const id = idOf(subject);
  return (await github.ownComments(number)).find(({ body }) => MARKER.exec(body)?.[1] === id);
}

/** Repeats the whole job and not one request, so that a comment whose reply was lost is found, not doubled. */
function throughOutages<T>(job: () => Promise<T>): Promise<T> {
  return pRetry(job, {
    retries: 3,
    minTimeout: timingFromEnvironment().backoffMs * 4,
    shouldRetry: (error) => error instanceof GitHubError && (error.status ?? 500) >= 500,
  });
}

export async function postPlan(
  github: GitHub,
  number: number,
  subject: Subject,
  { markdown, commit, digest }: PlanComment,
): Promise<Posted> {
  const body = `<!-- evalform v1 subject=${idOf(subject)} commit=${commit} digest=${digest ?? FAILED} -->\n${markdown}`;
  try {
    return await throughOutages(async () => {
      const existing = await findComment(github, number, subject);
      const { open, lastCommit } = await github.pullRequest(number);
      // A late or repeated run must not replace what was reviewed, nor a newer plan.
      if (!open) return { declined: `Pull request #${number} is closed.` };
      if (lastCommit !== commit) {
        return { declined: `The last commit of pull request #${number} is ${lastCommit}, not ${commit}.` };
      }
      return {
        url: await (existing ? github.editComment(existing.id, body) : github.createComment(number, body)),
      };
    });
  } catch (error) {
    if (!(error instanceof GitHubError && error.forbidden)) throw error;
    return { declined: `The token needs the permission "pull-requests: write". ${error.message}` };
  }
}

/** The digest that the reviewers saw on the pull request which brought `commit`. */
export function reviewedDigest(github: GitHub, commit: string, subject: Subject): Promise<string> {
  return throughOutages(async () => {
    const [pull, ...others] = await github.mergedPullRequests(commit);
    if (!pull) throw unreviewed(`commit ${commit} did not come from a merged pull request`);
    if (others.length > 0) {
      const numbers = [pull, ...others].map(({ number }) => `#${number}`).join(", ");
      throw unreviewed(`commit ${commit} belongs to several merged pull requests (${numbers})`);
    }
    const comment = await findComment(github, pull.number, subject);
    const [, , planned, digest] = MARKER.exec(comment?.body ?? "") ?? [];
    const name = `pull request #${pull.number}`;
    if (!digest) throw unreviewed(`${name} has no plan comment for this folder from this token's account`);
    if (planned !== pull.lastCommit) {
      throw unreviewed(`the plan on ${name} is for ${planned}, and its last commit is ${pull.lastCommit}`);
    }
    if (digest === FAILED) throw unreviewed(`the plan on ${name} failed`);
    return digest;
  });
}

function unreviewed(reason: string): Error {
  return new Error(`There is no reviewed plan: ${reason}.`);
}
