// Kills the real engine at random moments of an apply. EVALFORM_KILLS sets how often.
import fc from "fast-check";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { attach, importing, liveEval, prompted, runningVersions } from "../../support/hcl";
import { newStack, type Stack } from "../../support/stack";

const KILLS = Number(process.env.EVALFORM_KILLS ?? 3);

const code = (prompt: string, ...scorers: string[]) => [
  ...scorers.map((name) => prompted(name, `${prompt} {{ transcript }}`)),
  ...scorers.map((name) => liveEval(`on_${name}`, [attach(name)])),
];
const AFTER = code("New", "old", "a", "b");

const kill = fc.record({
  // Counted from the apply's first request, and spread over all of its work.
  afterMs: fc.noBias(fc.nat(900)),
  signal: fc.constantFrom("SIGKILL", "SIGKILL", "SIGTERM", "SIGINT"),
  wholeGroup: fc.boolean(),
});

/** Applies, following each import that an error offers. Gives their number. */
async function recover(stack: Stack): Promise<number> {
  try {
    stack.state();
  } catch {
    // The engine was killed while it wrote the file: the state is lost.
    rmSync(join(stack.folder, "terraform.tfstate"));
  }
  const imports: string[] = [];
  for (;;) {
    const { errors, findings } = await stack.write(...AFTER, ...imports).apply();
    if (errors.length === 0) return imports.length;
    expect(new Set(errors)).toEqual(new Set(["name-taken"]));
    expect(imports.length).toBeLessThan(AFTER.length);
    const taken = findings.filter((finding) => finding.code === "name-taken");
    imports.push(...taken.map(({ address, text }) => importing(address!, /id = "(.*)"/.exec(text)![1]!)));
  }
}

test(
  `${KILLS} kills: no duplicate, one new version, and an empty plan in the end`,
  async () => {
    const seen = { interrupted: 0, neededImport: 0 };
    for (const { afterMs, signal, wholeGroup } of fc.sample(kill, { numRuns: KILLS, seed: 1 })) {
      const stack = await (await newStack({ latencyMs: 80 })).given(...code("Old", "old"));
      await stack.write(...AFTER).plan();
      const started = new Promise((resolve) => stack.workspace.inject({ before: resolve }));
      const apply = stack.applySaved();
      await started.then(() => sleep(afterMs));
      const engine = stack.process;
      if (engine.exitCode === null) process.kill(wholeGroup ? -engine.pid! : engine.pid!, signal);
      if ((await apply).code !== 0) seen.interrupted += 1;

      if ((await recover(stack)) > 0) seen.neededImport += 1;
      await stack.isSettled();
      const scorers = stack.workspace.studio
        .scorers()
        .map(({ name, latest_version }) => `${name} v${latest_version.version}`);
      expect(scorers.sort()).toEqual(["a v1", "b v1", "old v2"]);
      expect(stack.workspace.studio.liveEvals()).toHaveLength(3);
      expect(Object.values(runningVersions(stack.workspace, "on_old"))).toEqual([2]);
    }
    if (process.env.EVALFORM_KILLS) process.stderr.write(`${JSON.stringify(seen)}\n`);
  },
  KILLS * 120_000,
);
