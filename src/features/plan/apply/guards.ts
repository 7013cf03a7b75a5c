// What must be settled before an apply.
import { startsStateInOutput } from "../../../engine/removed-stacks";
import type { Stack } from "../../../engine/stack";
import type { PlanReport } from "../report";

export interface GuardOptions {
  local?: boolean;
  expect?: string;
  autoApprove?: boolean;
  statePersists?: boolean;
}

/** Most runners set the first. The others are how those that may not, such as Atlantis and Azure Pipelines, show. */
const RUNNER_VARIABLES = [
  ...["CI", "ATLANTIS_TERRAFORM_VERSION", "GITHUB_ACTIONS", "GITLAB_CI", "TF_BUILD", "JENKINS_URL"],
  ...[
    "TEAMCITY_VERSION",
    "CODEBUILD_BUILD_ARN",
    "BUILDER_OUTPUT",
    "GO_PIPELINE_LABEL",
    "bamboo_planKey",
    "SPACELIFT",
    "ENV0_ENVIRONMENT_ID",
  ],
];

const isSet = (name: string): boolean => !/^(|0|false)$/i.test(process.env[name] ?? "");

export function checkDigest({ digest }: PlanReport, { expect }: GuardOptions): void {
  if (expect === undefined || expect.trim().toLowerCase() === digest) return;
  throw new Error(
    `This is not the plan that was reviewed: its digest is not "${expect}". Nothing was applied. To approve the plan above, apply with --expect ${digest}.`,
  );
}

/** A job's files vanish with it, and without its state the next run would own nothing that this one made. */
export function checkStatePersists(stateInFile: boolean, options: GuardOptions): void {
  const runner = RUNNER_VARIABLES.find(isSet);
  if (!stateInFile || !runner || options.local || options.statePersists || isSet("EVALFORM_STATE_PERSISTS"))
    return;
  throw new Error(
    `This is CI (${runner} is set) and the state is a local file, which would be lost with the job. Nothing was applied. Configure a backend, or add --state-persists if the file is kept between runs.`,
  );
}

export function checkStateOutsideOutput(stacks: Stack[], options: GuardOptions): void {
  const stack = options.local || options.statePersists ? undefined : stacks.find(startsStateInOutput);
  if (!stack) return;
  throw new Error(
    `Under this TF_WORKSPACE the state of ${stack.name} would lie among the synthesised files, and be lost with them. Nothing was applied. Configure a backend, or a LocalBackend whose workspaceDir lies elsewhere.`,
  );
}

/** Gives null when there is nobody to ask. */
export type Ask = (question: string) => Promise<boolean | null>;

const NOBODY = "There is no terminal to ask on, so nothing was applied. To go ahead, add --auto-approve.";

export async function requireYes(ask: Ask, question: string, ifNobody = NOBODY): Promise<void> {
  const answer = await ask(question);
  if (!answer) throw new Error(answer === null ? ifNobody : "Cancelled.");
}

/** An emptied file or a missing folder plans just like a wish to delete everything, so `--auto-approve` will not do. */
export async function approveEmptying(
  ask: Ask,
  report: PlanReport,
  emptied: string[],
  options: GuardOptions,
): Promise<void> {
  const what = `This deletes for good every live eval of ${emptied.join(", ")}.`;
  const refusal = `${what} A file or folder may be missing, so nothing was applied. If it is meant, apply with --expect ${report.digest}. To delete all that a stack holds, run "evalform destroy" on it.`;
  if (options.autoApprove) throw new Error(refusal);
  await requireYes(ask, `${what} Apply these changes?`, refusal);
}
