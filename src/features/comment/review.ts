// Which plan the reviewers of a pull request saw, and so which one a merge may apply.
import pRetry from "p-retry";
import { timingFromEnvironment } from "../../api/http/timing";
import { throughOutages, type GitHub, type PullRequest } from "./client";
import { findMarkers, varFilesId, type Planned, type Subject } from "./marker";

/** Every workflow of a repository writes as this account, also one that repeats a stranger's words. */
const ACTIONS_BOT = "github-actions[bot]";

type Review = { digest: string; hasWork: boolean } | { missing: string };

class Unreviewed extends Error {
  constructor(reason: string) {
    super(`There is no reviewed plan: ${reason}.`);
  }
}

async function reviewOf(github: GitHub, pull: PullRequest, subject: Subject): Promise<Review> {
  const name = `pull request #${pull.number}`;
  if (pull.outsider) return { missing: `${name} came from ${pull.outsider}, where no plan runs` };

  const all = await throughOutages(() => findMarkers(github, pull.number, subject));
  const exact = all.filter(({ varFiles }) => varFiles === varFilesId(subject));
  // Var files need not be named again, unless there is a choice.
  const markers = exact.length > 0 || subject.varFiles?.length ? exact : all;
  const current = markers.filter(({ commit }) => commit === pull.lastCommit);
  if (new Set(current.map(({ varFiles }) => varFiles)).size > 1) {
    return { missing: `${name} has plans for several var files. Say which with --var-file` };
  }
  const marker = current[0] ?? markers[0];
  if (!marker) {
    const label = subject.label ? ` and the label "${subject.label}"` : "";
    return { missing: `${name} has no plan comment for this folder${label} from this token's account` };
  }
  const { commit, digest, hasWork, sealed } = marker;
  if (commit !== pull.lastCommit) {
    return { missing: `the plan on ${name} is for ${commit}, and its last commit is ${pull.lastCommit}` };
  }
  if (digest === null) return { missing: `the plan on ${name} failed` };
  if (github.secret && !sealed && (await github.login()) === ACTIONS_BOT) {
    return {
      missing: `the comment on ${name} was not signed with this job's key, so any workflow may have written it. If plan and apply have different keys, give both the same EVALFORM_REVIEW_SECRET`,
    };
  }
  return { digest, hasWork };
}

/** GitHub may start a push's run before it knows the commit's pull request. This waits about half a minute. */
async function pullThatMerged(github: GitHub, commit: string): Promise<PullRequest> {
  const lookUp = async (): Promise<PullRequest[]> => {
    const pulls = await throughOutages(() => github.mergedPullRequests(commit));
    if (pulls.length === 0) throw new Unreviewed(`commit ${commit} did not come from a merged pull request`);
    return pulls;
  };
  const pulls = await pRetry(lookUp, {
    retries: 5,
    minTimeout: timingFromEnvironment().backoffMs * 4,
    shouldRetry: (error) => error instanceof Unreviewed,
  });
  if (pulls.length === 1) return pulls[0]!;
  const numbers = pulls.map(({ number }) => `#${number}`).join(", ");
  throw new Unreviewed(`commit ${commit} belongs to several merged pull requests (${numbers})`);
}

/**
 * The digest that the reviewers saw on the pull request which brought `commit`. A merge queue pushes a batch, whose
 * `earlier` commits come newest first. Its digest is that of its last pull request that changes something.
 */
export async function reviewedDigest(
  github: GitHub,
  commit: string,
  subject: Subject,
  earlier: string[] = [],
): Promise<string> {
  const last = await pullThatMerged(github, commit);
  const own = await reviewOf(github, last, subject);
  if ("digest" in own && own.hasWork) return own.digest;

  const seen = new Set([last.number]);
  for (const other of earlier) {
    const [pull] = await throughOutages(() => github.mergedPullRequests(other));
    if (!pull || seen.has(pull.number)) continue;
    seen.add(pull.number);
    const review = await reviewOf(github, pull, subject);
    if ("digest" in review && review.hasWork) return review.digest;
  }
  if ("missing" in own) throw new Unreviewed(own.missing);
  return own.digest;
}

/** Throws if the merge of a queued pull request would leave its reviewed changes impossible to apply. */
export async function checkQueued(
  github: GitHub,
  number: number,
  subject: Subject,
  { digest, hasWork }: Planned,
): Promise<void> {
  if (!hasWork || digest === null) return;
  const review = await reviewOf(github, await throughOutages(() => github.pullRequest(number)), subject);
  // Changes that are not its own are held to the review of the pull request that brings them.
  if ("missing" in review || !review.hasWork || review.digest === digest) return;
  throw new Error(
    `This is not the plan that was reviewed on pull request #${number}: a change ahead of it is not applied yet, or the workspace has changed since. Once the queue's changes are applied, run its plan again, read the comment, and queue it again.`,
  );
}
