// Scores by version: every live eval was re-pinned once, between two halves of its spans.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { batchesOf, send } from "../inputs/spans";
import { edited, putInStudio, stackOf } from "../inputs/stack";
import { count, type Group } from "../trial";

export const status: Group = {
  ways: ["cli"],
  scores: true,
  async run(trial) {
    const { random, workspace } = trial;
    const stack = stackOf(random, 2 * trial.resources);
    const { scorers, liveEvals } = stack;
    for (const liveEval of liveEvals) liveEval.percentage = 100;
    // The last is a canary of the first.
    const [first, canary] = [liveEvals[0]!, liveEvals.at(-1)!];
    Object.assign(canary, { ...first, name: canary.name });
    for (const version of [stack, edited(stack, random.sentence())]) {
      putInStudio(workspace, version);
      await send(workspace, batchesOf(random, stack, 200 * trial.scale, 1));
      trial.size = `${(await workspace.scored()).scored} scores`;
    }

    const scoring = (output: string): boolean => count(output, ": scoring") === scorers.length;
    await trial.time("status --check", trial.command("status", "--check"), scoring);
    const compare = trial.command("status", "--compare", first.name, canary.name, "--format=json");
    await trial.time("status --compare", compare, (it) => count(it, /"agreement": ?{/) === 2);
    const page = (): string => readFileSync(join(trial.folder, "status.html"), "utf8");
    await trial.time("status --html", trial.command("status", "--html=status.html"), () =>
      liveEvals.every(({ name }) => page().includes(name)),
    );
  },
};
