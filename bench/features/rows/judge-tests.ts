// Judge tests of two versions: one judge with many cases in each format, then many judges with few.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY, startGitHub } from "../../../test/support/github";
import { casesFile, FORMATS } from "../inputs/cases";
import { edited, stackOf } from "../inputs/stack";
import { count, type Group, type Trial } from "../trial";

const CASES_OF_MANY = 5;

async function comment(trial: Trial, judges: number): Promise<void> {
  const github = await startGitHub();
  const { number, head } = github.openPull(trial.random.hex(40));
  trial.write({ "event.json": JSON.stringify({ pull_request: { number, head } }) });
  const env = {
    ...trial.env,
    GITHUB_API_URL: github.apiUrl,
    GITHUB_REPOSITORY: REPOSITORY,
    GITHUB_TOKEN: "actions-write",
    GITHUB_EVENT_PATH: "event.json",
  };
  const posted = (): boolean =>
    github.comments.length === 1 && trial.judge.answered === 2 * judges * CASES_OF_MANY;
  await trial
    .time("comment, all judges changed", trial.command("comment", "--no-cache"), posted, { env })
    .finally(() => github.close());
}

export const judgeTests: Group = {
  ways: ["cli", "app"],
  async run(trial) {
    const { random, scale, judge } = trial;
    const stack = stackOf(random, trial.resources);
    const removeCases = (): void => rmSync(join(trial.folder, "cases"), { recursive: true, force: true });
    // The floor makes a lost case fail the run.
    const floors = ["--min-agreement=1", "--max-error=0", "--format=json"];
    const tested = (judges: number, calls: number) => (output: string) =>
      count(output, '"no-clear-change"') === judges && judge.answered === calls;
    trial.writeCode(stack);
    await trial.prepare(trial.command("apply", "--auto-approve"));

    const cases = 100 * scale;
    trial.size = `${cases} cases`;
    trial.writeCode(edited(stack, random.sentence(), 1));
    for (const format of trial.way === "cli" ? FORMATS : FORMATS.slice(0, 1)) {
      removeCases();
      trial.write(casesFile(random, stack.scorers[0]!, cases, format));
      await trial.time(`test, ${format}`, trial.command("test", ...floors), tested(1, 2 * cases));
      await trial.time(`test, ${format}, cached`, trial.command("test", ...floors), tested(1, 0));
    }

    const judges = stack.scorers.length;
    trial.size = `${judges} judges`;
    removeCases();
    trial.writeCode(edited(stack, random.sentence()));
    for (const scorer of stack.scorers)
      trial.write(casesFile(random, scorer, CASES_OF_MANY, random.pick(FORMATS)));
    const plan = trial.command("plan", "--test", ...floors);
    await trial.time("plan --test, all judges changed", plan, tested(judges, 2 * judges * CASES_OF_MANY));
    await trial.time("plan --test, cached", plan, tested(judges, 0));
    const part = [...plan, `--target=evalform_live_eval.${stack.liveEvals[0]!.id}`];
    await trial.time("plan --test --target, cached", part, tested(2, 0));
    await comment(trial, judges);
  },
};
