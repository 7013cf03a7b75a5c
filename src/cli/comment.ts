// evalform comment, and evalform reviewed-digest
import {
  deliverPlan,
  deliveryText,
  findDestination,
  findReviewedDigest,
  type CommentOptions,
  type SubjectOptions,
} from "../features/comment";
import { note, print } from "./shared/output";
import { planReport, type PlanOptions } from "./plan";
import { showPlan } from "./shared/show";

export async function comment(
  stacks: string[],
  options: CommentOptions & Omit<PlanOptions, "format">,
): Promise<void> {
  const destination = await findDestination(stacks, options);
  // The pull request has paid for its tests, and a merge queue's run has no cache.
  const report = await planReport(stacks, destination.queued ? { ...options, test: false } : options);
  showPlan({ ...report, commit: destination.commit });
  note(`\n${deliveryText(await deliverPlan(report, destination))}`);
}

export async function printReviewedDigest(stacks: string[], options: SubjectOptions): Promise<void> {
  print(await findReviewedDigest(stacks, options));
}
