// A plan on its way to a pull request, and its digest on the way back.
import { relative } from "node:path";
import { renderMarkdown } from "../plan/markdown";
import type { PlanReport } from "../plan/report";
import { hasWork } from "../plan/summary";
import { currentCommit, pathInRepository } from "../shared/git";
import { GitHub } from "./client";
import {
  addToJobSummary,
  NO_TOKEN,
  pullRequestFromEvent,
  pushedBefore,
  repositoryFromEnvironment,
  type PullRun,
} from "./environment";
import type { Subject } from "./marker";
import { postPlan } from "./plan-comment";
import { checkQueued, reviewedDigest } from "./review";

export interface SubjectOptions {
  label?: string;
  varFile?: string[];
}

export interface CommentOptions extends SubjectOptions {
  pr?: number;
}

/** Where a plan is to go. */
export interface Destination extends PullRun {
  /** Null without a token. */
  github: GitHub | null;
  subject: Subject;
}

export type Delivery =
  { to: "comment"; url: string } | { to: "summary"; reason: string } | { to: "merge-queue" };

async function subjectOf(stacks: string[], { label, varFile = [] }: SubjectOptions): Promise<Subject> {
  const root = await pathInRepository();
  if (label) return { root, stacks, label };
  const { TF_WORKSPACE } = process.env;
  return {
    root,
    stacks,
    label: TF_WORKSPACE === "default" ? undefined : TF_WORKSPACE,
    varFiles: varFile.map((path) => relative(".", path)),
  };
}

async function checkedOutCommit(): Promise<string> {
  const commit = await currentCommit();
  if (commit === null) throw new Error(`${process.cwd()} is not in a Git repository that has a commit.`);
  return commit;
}

/** Comes before the plan, so that a wrong setting costs none. */
export async function findDestination(stacks: string[], options: CommentOptions): Promise<Destination> {
  const repository = repositoryFromEnvironment();
  const { pr } = options;
  const pull = pr === undefined ? pullRequestFromEvent() : { number: pr, commit: await checkedOutCommit() };
  if (!pull) throw new Error("This is not the run of a pull request. To name one, add --pr NUMBER.");
  return { ...pull, github: repository && new GitHub(repository), subject: await subjectOf(stacks, options) };
}

export async function deliverPlan(report: PlanReport, destination: Destination): Promise<Delivery> {
  const { github, number, commit, subject, queued } = destination;
  const title = [subject.root, ...subject.stacks, subject.label, ...(subject.varFiles ?? [])];
  const markdown = renderMarkdown({ ...report, commit }, title.filter(Boolean).join(" "));
  const plan = { markdown, commit, digest: report.digest, hasWork: hasWork(report) };

  if (queued) {
    addToJobSummary(markdown);
    if (!github) throw new Error(NO_TOKEN);
    await checkQueued(github, number, subject, plan);
    return { to: "merge-queue" };
  }
  const posted = github ? await postPlan(github, number, subject, plan) : { declined: NO_TOKEN };
  if ("url" in posted) return { to: "comment", url: posted.url };
  const reason = `The plan was not posted. ${posted.declined}`;
  if (!addToJobSummary(markdown)) throw new Error(reason);
  return { to: "summary", reason };
}

/** For the commit that is checked out. */
export async function findReviewedDigest(stacks: string[], options: SubjectOptions): Promise<string> {
  const repository = repositoryFromEnvironment();
  if (!repository) throw new Error(NO_TOKEN);
  const commit = await checkedOutCommit();
  const subject = await subjectOf(stacks, options);
  return reviewedDigest(new GitHub(repository), commit, subject, pushedBefore(commit));
}

export function deliveryText(delivery: Delivery): string {
  switch (delivery.to) {
    case "comment":
      return `The plan is at ${delivery.url}`;
    case "summary":
      return `${delivery.reason}\nIt is in the job's summary instead, where it approves no apply.`;
    case "merge-queue":
      return "This is a merge queue's run, so the reviewed comment stays as it is.";
  }
}
