// The checks of prompts, on a clean stack and with another tool's placeholder in every prompt.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { edited, stackOf } from "../inputs/stack";
import { count, type Group } from "../trial";

export const checks: Group = {
  ways: ["cli", "app", "engine"],
  async run(trial) {
    const stack = stackOf(trial.random, (trial.size = trial.resources));
    trial.writeCode(stack);
    await trial.install();
    if (trial.way === "app") {
      const code = (): string =>
        readFileSync(join(trial.folder, "cdktf.out/stacks/evals/cdk.tf.json"), "utf8");
      await trial.time(
        "synth",
        [process.execPath, "main.js"],
        () => count(code(), "prompt_template") === stack.scorers.length,
      );
    }
    await trial.time("validate", trial.command("validate"), (it) => /valid/i.test(it));

    trial.writeCode(edited(stack, "Question: {question}"));
    const foundAll = (output: string): boolean =>
      count(output, "foreign-placeholder") >= stack.scorers.length;
    await trial.time("plan, a mistake in every prompt", trial.command("plan"), foundAll, { exitCode: 1 });
  },
};
