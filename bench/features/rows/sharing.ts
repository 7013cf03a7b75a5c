// Shared judges: the owner's new version, a team's re-pin, and live evals that are read by name.
import { times } from "../inputs/random";
import { edited, liveEvalOf, putInStudio, scorerOf, stackOf, type Stack } from "../inputs/stack";
import { count, type Group, type Trial } from "../trial";

async function owner(trial: Trial): Promise<void> {
  const { random } = trial;
  const stack: Stack = { scorers: [scorerOf(random)], liveEvals: [] };
  trial.writeCode(stack);
  await trial.prepare(trial.command("apply", "--auto-approve"));
  const others = times(50 * trial.scale, () => liveEvalOf(random, stack.scorers));
  putInStudio(trial.workspace, { ...stack, liveEvals: others });
  trial.writeCode(edited(stack, random.sentence()));
  trial.size = `${others.length} users`;
  const listed = (output: string): boolean => others.every(({ name }) => output.includes(name));
  await trial.time("plan, a shared judge's new version", trial.command("plan", "--format=json"), listed);
}

export const sharing: Group = {
  ways: ["cli", "app", "engine"],
  async run(trial) {
    const { random, workspace } = trial;
    const stack = stackOf(random, trial.resources);
    const { liveEvals } = stack;
    const apply = trial.command("apply", "--auto-approve");
    putInStudio(workspace, { ...stack, liveEvals: [] });
    trial.writeCode({ ...stack, reads: "scorers" });
    await trial.install();
    await trial.prepare(apply);
    putInStudio(workspace, { ...edited(stack, "Be strict."), liveEvals: [] });
    trial.size = `${liveEvals.length} live evals`;
    const shown = (output: string): boolean =>
      count(output, trial.isPlain ? "will be updated" : "Be strict.") >= liveEvals.length;
    await trial.time("plan, all re-pinned", trial.command("plan"), shown);
    await trial.time("apply, all re-pinned", apply, () => workspace.writes().length === liveEvals.length);

    await trial.prepare(trial.command("destroy", "--auto-approve"));
    putInStudio(workspace, stack);
    trial.writeCode({ scorers: [], liveEvals, reads: "liveEvals" });
    const read = (output: string): boolean => liveEvals.every(({ id }) => output.includes(`slug_${id}`));
    await trial.time("plan, live evals read by name", trial.command("plan"), read);

    // The plain engine does not list a judge's other users.
    if (!trial.isPlain) await owner(trial);
  },
};
