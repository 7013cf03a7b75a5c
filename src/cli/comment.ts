// evalform comment, and evalform reviewed-digest
import { GitHub } from "../features/comment/client";
import {
  addToJobSummary,
  NO_TOKEN,
  pullRequestFromEvent,
  repositoryFromEnvironment,
} from "../features/comment/environment";
import { postPlan, reviewedDigest, type Posted, type Subject } from "../features/comment/plan-comment";
import { renderMarkdown } from "../features/plan/markdown";
import { currentCommit, pathInRepository } from "../features/shared/git";
import { note, print } from "./shared/output";
import { planReport, type PlanOptions } from "./plan";
import { showPlan } from "./shared/show";

interface CommentOptions extends Omit<PlanOptions, "format"> {
  pr?: number;
}

async function subjectOf(stacks: string[]): Promise<Subject> {
  return { root: await pathInRepository(), stacks };
}

async function checkedOutCommit(): Promise<string> {
  const commit = await currentCommit();
  if (commit === null) throw new Error(`${process.cwd()} is not in a Git repository that has a commit.`);
  return commit;
}

async function findPullRequest({ pr }: CommentOptions): Promise<{ number: number; commit: string }> {
  const pull = pr === undefined ? pullRequestFromEvent() : { number: pr, commit: await checkedOutCommit() };
  if (!pull) throw new Error("This is not the run of a pull request. To name one, add --pr NUMBER.");
  return pull;
}

export async function comment(stacks: string[], options: CommentOptions): Promise<void> {
  const repository = repositoryFromEnvironment();
  const github = repository && new GitHub(repository);
  const { number, commit } = await findPullRequest(options);
  const subject = await subjectOf(stacks);
  const report = { ...(await planReport(stacks, options)), commit };
  showPlan(report);

  const markdown = renderMarkdown(report, [subject.root, ...stacks].join(" ").trim());
  const posted: Posted = github
    ? await postPlan(github, number, subject, { markdown, commit, digest: report.digest })
    : { declined: NO_TOKEN };
  if ("url" in posted) return note(`\nThe plan is at ${posted.url}`);
  const reason = `The plan was not posted. ${posted.declined}`;
  if (!addToJobSummary(markdown)) throw new Error(reason);
  note(`\n${reason}\nIt is in the job's summary instead, where it approves no apply.`);
}

export async function printReviewedDigest(stacks: string[]): Promise<void> {
  const repository = repositoryFromEnvironment();
  if (!repository) throw new Error(NO_TOKEN);
  print(await reviewedDigest(new GitHub(repository), await checkedOutCommit(), await subjectOf(stacks)));
}
