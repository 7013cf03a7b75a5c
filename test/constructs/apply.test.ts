import { TerraformOutput, TerraformVariable, type TerraformStack } from "cdktf";
import fc from "fast-check";
import { LiveEval, Output, Sampling, Scorer } from "../../src";
import { literal } from "../../src/constructs/literal";
import { FILTER, runningVersions, studioLiveEval, studioScorer } from "../support/hcl";
import { newStack, type Stack } from "../support/stack";
import { addScorer, addStack, engineIn, synth } from "./support";

async function outputsOf(engine: Stack) {
  const { values } = JSON.parse((await engine.run("show", "-json")).output.replace(/^[^{]*/, ""));
  return Object.fromEntries(
    Object.entries<{ value: unknown }>(values.outputs).map(([name, { value }]) => [name, value]),
  );
}

test("text that looks like the engine's templates arrives unharmed, beside tokens", async () => {
  const { workspace } = await newStack({ readings: { text: "verbatim" } });
  const odd = '${1+1} $${a} %{ if } "q" \\${b} \\n $';
  const prompt = `{{ transcript }} \${{ amount }}\n${odd}\n{% if pct %}{{ pct }}%{% endif %}\n`;
  const { outdir } = synth((stack) => {
    const team = new TerraformVariable(stack, "team", { default: "blue" }).stringValue;
    const share = new TerraformVariable(stack, "share", { type: "number", default: 5 }).numberValue;
    const filters = new TerraformVariable(stack, "filters", { default: ["a = 1", "b = 2"] }).listValue;
    const scorer = addScorer(stack, "s", {
      name: `S ${odd}`,
      description: `\${ ${team} $${team} $${share}`,
      prompt,
      allow: ["foreign-placeholder"],
      output: Output.categorical([odd, team]),
    });
    const scorers = [
      { scorer, mapping: { amount: "a.${b}" }, sampling: Sampling.attributeHash("%{u}", share) },
    ];
    const allow = ["not-an-attribute"];
    new LiveEval(stack, "l", { name: odd, filter: "a = '${b}'", scorers, allow });
    new LiveEval(stack, "m", { name: "M", filter: filters, scorers, allow });
  });
  const engine = await engineIn(outdir, workspace);
  expect((await engine.apply()).errors).toEqual([]);
  await engine.isSettled();

  expect(workspace.studio.scorers()).toMatchObject([
    {
      name: `S ${odd}`,
      description: "${ blue $blue $5",
      latest_version: { config: { prompt_template: prompt, output_spec: { labels: [odd, "blue"] } } },
    },
  ]);
  const named = (name: string) => workspace.studio.liveEvals().find((it) => it.name === name);
  expect(named(odd)).toMatchObject({
    selectors: [{ filter: "a = '${b}'" }],
    pipeline_configs: [
      { sampling: { attribute: "%{u}", percentage: 5 }, definition: { mapping: { amount: "a.${b}" } } },
    ],
  });
  expect(named("M")).toMatchObject({ selectors: [{ filter: "a = 1" }, { filter: "b = 2" }] });
});

test("any mix of signs, braces, quotes and tokens is what the engine reads", async () => {
  const pieces = fc.constantFrom(...'$$%%{{}}\\"~-1 \né😀', "${", "%{", "\r\n", "\r", "STRING", "NUMBER");
  const texts = fc.sample(fc.array(pieces, { maxLength: 12, size: "max" }), { seed: 17, numRuns: 2000 });
  // cdktf cannot find a number token that touches a digit or a minus.
  const fill = (string: string, number: number) =>
    texts.map((parts) =>
      parts
        .join("")
        .replaceAll("STRING", () => string)
        .replace(/(?<![-1])NUMBER/g, () => `${number};`),
    );
  const { outdir } = synth((stack) => {
    const string = new TerraformVariable(stack, "s", { default: "x" }).stringValue;
    const number = new TerraformVariable(stack, "n", { default: 7 }).numberValue;
    new TerraformOutput(stack, "texts", { value: literal(fill(string, number)) });
  });
  const engine = await engineIn(outdir, (await newStack()).workspace);
  expect((await engine.apply()).errors).toEqual([]);
  expect((await outputsOf(engine)).texts).toEqual(fill("x", 7));
});

test("importFrom and moveFromId send no write", async () => {
  const { workspace } = await newStack();
  studioLiveEval(workspace, "Bot ${x}", studioScorer(workspace, "Tone"));
  const define = (stack: TerraformStack, suffix: string) => {
    const scorer = addScorer(stack, `s${suffix}`, { name: "Tone" });
    return {
      scorer,
      liveEval: new LiveEval(stack, `l${suffix}`, { name: "Bot ${x}", filter: FILTER, scorers: [scorer] }),
    };
  };
  const { outdir } = synth((stack) => {
    const { scorer, liveEval } = define(stack, "1");
    scorer.importFrom(workspace.studio.scorers()[0].slug);
    liveEval.importFrom("Bot ${x}");
  });
  const engine = await engineIn(outdir, workspace);
  await engine.converges([]);

  synth((stack) => {
    const { scorer, liveEval } = define(stack, "2");
    scorer.moveFromId("evalform_scorer.s1");
    liveEval.moveFromId("evalform_live_eval.l1");
  }, outdir);
  await engine.converges([]);
  expect((await engine.run("state", "list")).output).toContain("evalform_live_eval.l2\nevalform_scorer.s2\n");
});

test("a live eval follows a scorer of another stack, and gives its pins", async () => {
  const { workspace } = await newStack();
  const theirs = studioScorer(workspace, "Theirs");
  const app = (prompt: string, outdir?: string) =>
    synth((stack, app) => {
      const shared = addScorer(addStack(app, "shared"), "tone", { prompt });
      const existing = Scorer.fromSlug(stack, "theirs", theirs);
      const liveEval = new LiveEval(stack, "l", { name: "L", filter: FILTER, scorers: [existing, shared] });
      new TerraformOutput(stack, "pin", { value: liveEval.pin(shared) });
    }, outdir);
  const { outdir } = app("One {{ transcript }}");
  const engines = [await engineIn(outdir, workspace, "shared"), await engineIn(outdir, workspace)];
  for (const engine of engines) expect((await engine.apply()).errors).toEqual([]);
  app("Two {{ transcript }}", outdir);
  for (const engine of engines) expect((await engine.apply()).errors).toEqual([]);

  const { slug } = workspace.studio.scorers()[1];
  expect(runningVersions(workspace, "L")).toEqual({ [theirs]: 1, [slug]: 2 });
  const config = workspace.studio.liveEvals()[0].pipeline_configs.find((it) => it.scorer_slug === slug)!;
  expect((await outputsOf(engines[1])).pin).toMatchObject({
    scorerSlug: slug,
    scorerVersion: 2,
    evaluationName: `judge:${config.slug}`,
  });
});
