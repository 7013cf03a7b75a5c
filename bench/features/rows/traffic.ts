// Cost and the checks on spans, from a file of each kind and from the workspace, and cases saved from spans.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { asLines, asTempo, batchesOf, send } from "../inputs/spans";
import { stackOf } from "../inputs/stack";
import { count, type Group } from "../trial";

const DAY_MS = 86_400_000;

export const traffic: Group = {
  ways: ["cli", "app"],
  async run(trial) {
    const [stack, spans] = [stackOf(trial.random, trial.resources), 1000 * trial.scale];
    const batches = batchesOf(trial.random, stack, spans, 0.9 * DAY_MS);
    trial.size = `${spans} spans`;
    trial.writeCode(stack);
    trial.write({ "spans.jsonl": asLines(batches), "tempo.json": asTempo(batches) });
    await send(trial.workspace, batches);

    // Under --max-cost, an unknown cost fails the plan.
    const plan = (source: string): string[] =>
      trial.command("plan", source, "--max-cost=1000", "--format=json");
    const readAll = (output: string): boolean => new RegExp(`"spans_total": ?${spans}\\b`).test(output);
    await trial.time("plan --spans, with cost", plan("--spans=spans.jsonl"), readAll);
    await trial.time("plan --spans, from Tempo", plan("--spans=tempo.json"), readAll);
    await trial.time("plan --since, with cost", plan("--since=24h"), readAll);

    const others = batchesOf(trial.random, stackOf(trial.random, trial.resources), spans, DAY_MS);
    trial.write({ "others.jsonl": asLines(others) });
    const advised = (output: string): boolean => count(output, '"no-match"') === stack.liveEvals.length;
    await trial.time("plan --spans, of other services", plan("--spans=others.jsonl"), advised);

    const preview = (...args: string[]): string[] => trial.command("preview", "--spans=spans.jsonl", ...args);
    await trial.time("preview", preview(), (it) => stack.liveEvals.every(({ name }) => it.includes(name)));
    const [file, samples] = [`${stack.scorers[0]!.name}.jsonl`, 10 * trial.scale];
    const saved = (): number => readFileSync(join(trial.folder, file), "utf8").trim().split("\n").length;
    await trial.time(
      "preview --save-cases",
      preview(`--save-cases=${file}`, `--samples=${samples}`),
      () => saved() > samples / 2,
    );
  },
};
