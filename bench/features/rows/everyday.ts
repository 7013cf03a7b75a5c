// A stack's life: made, planned, edited and destroyed.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { edited, stackOf } from "../inputs/stack";
import { count, type Group } from "../trial";

export const everyday: Group = {
  ways: ["cli", "app", "engine", "executable"],
  async run(trial) {
    const { workspace, random } = trial;
    const size = (trial.size = trial.resources);
    const stack = stackOf(random, size);
    const apply = trial.command("apply", "--auto-approve");
    const wrote = (writes: number) => (): boolean => workspace.writes().length === writes;
    trial.writeCode(stack);
    await trial.install();
    await trial.time("apply, all new", apply, wrote(size));
    await trial.time("plan, no change", trial.command("plan", "--detailed-exitcode"), (it) =>
      /No changes/.test(it),
    );

    const one = edited(stack, random.sentence(), 1);
    trial.writeCode(one);
    const target = `--target=evalform_live_eval.${stack.liveEvals[0]!.id}`;
    await trial.time("plan --target", trial.command("plan", target), (it) =>
      it.includes(stack.scorers[0]!.name),
    );
    if (!trial.isPlain) {
      const changes = (): number => count(readFileSync(join(trial.folder, "plan.json"), "utf8"), '"update"');
      await trial.time(
        "plan --engine-json",
        trial.command("plan", "--engine-json=plan.json"),
        () => changes() === 2,
      );
    }
    await trial.time("apply, one prompt changed", apply, wrote(2));
    trial.writeCode(edited(one, random.sentence()));
    await trial.time("apply, every prompt changed", apply, wrote(size));
    await trial.time("destroy", trial.command("destroy", "--auto-approve"), wrote(stack.liveEvals.length));
  },
};
