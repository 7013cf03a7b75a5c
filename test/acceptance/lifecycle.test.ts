// The engine's everyday features, and what stays out of a write's way.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "../support/cli";
import {
  attach,
  CONFIG,
  dataScorer,
  liveEval,
  prompted,
  runningVersions,
  sampled,
  scorer,
} from "../support/hcl";
import { importing, studioEdit, studioLiveEval, studioScorer, text } from "../support/hcl";
import { newStack, textOf } from "../support/stack";

const V2 = "Judge: {{ transcript }}";
const ignoring = (block: string, paths: string) =>
  block.replace(/\}$/, `lifecycle { ignore_changes = [${paths}] }\n}`);
const put = (body: object) => ["PUT", "pipelines", body];

describe("ignore_changes", () => {
  test("keeps an edit out of the write beside it, in either resource", async () => {
    const stack = await (await newStack()).given(scorer("s"), liveEval("l", [attach("s", sampled(5))]));
    const description = text("New");
    await stack
      .write(
        ignoring(prompted("s", V2, { description }), "prompt_template"),
        ignoring(
          liveEval("l", [attach("s", sampled(6))], { description }),
          "definitions[0].sampling.percentage",
        ),
      )
      .converges([["PATCH", "scorers", { description: "New" }], put({ description: "New" })]);
  });

  test("leaves a pause and a re-pin from Studio alone, and dropping `enabled` does not resume", async () => {
    const own = ignoring(scorer("s"), "prompt_template");
    const watching = (more: object) => liveEval("l", [attach("s")], more);
    const stack = await (await newStack()).given(own, watching({ enabled: true }));
    const { s, l } = stack.state();
    studioEdit(stack.workspace, s.slug, V2);
    stack.workspace.studio.updateLiveEval(l.id, { enabled: false, definitions: [{ slug: s.slug }] });
    stack.write(own, ignoring(watching({ enabled: true, description: text("New") }), "enabled, definitions"));
    expect((await stack.apply()).errors).toEqual([]);
    expect(stack.writes()).toEqual([put({ description: "New" })]);
    await stack.write(own, watching({ description: text("New") })).converges([]);
  });

  test("on a ref is refused where the write would move that scorer anyway", async () => {
    const stack = await (await newStack()).given(scorer("s"), liveEval("l", [attach("s")]));
    const frozen = ignoring(liveEval("l", [attach("s", sampled(5))]), "definitions[0].scorer");
    await stack.write(prompted("s", V2), frozen).refuses(["stale-ref"]);
  });
});

describe("a finding", () => {
  test("blocks the write that would send it, and no other", async () => {
    const stack = await newStack({ readings: { unknownModel: "accepted" } });
    const prompt = "Rate {outputs}: {{ transcript }}";
    const slug = studioScorer(stack.workspace, "s", { model: "retired", prompt_template: prompt });
    const id = studioLiveEval(stack.workspace, "l", slug);
    const code = (edit: object, enabled?: boolean) => [
      prompted("s", prompt, { model: text("retired"), ...edit }),
      liveEval("l", [attach("s")], { enabled }),
      importing("evalform_scorer.s", slug),
      importing("evalform_live_eval.l", id),
    ];
    const run = await stack
      .write(...code({ name: text("Renamed") }, false))
      .converges([["PATCH", "scorers", { name: "Renamed" }], put({ enabled: false })]);
    expect(run.warnings).toEqual(expect.arrayContaining(["foreign-placeholder", "unknown-model"]));
    await stack
      .write(...code({ params: "{ temperature = 1 }" }))
      .refuses(["foreign-placeholder", "unknown-model"]);
  });

  test("in another team's new version offers a hold first, and stops a resume but no pause", async () => {
    const stack = await newStack();
    const slug = studioScorer(stack.workspace, "theirs");
    const code = (enabled?: boolean) => [
      dataScorer("theirs"),
      liveEval("l", [attach("data.theirs")], { enabled }),
    ];
    await stack.given(...code());
    studioEdit(stack.workspace, slug, "{{ transcript }} {{ policy }}");
    const refused = await stack.refuses(["unmapped-variable"]);
    expect(textOf(refused, "unmapped-variable")).toMatch(/hold_version = 1[^]*Map it/);
    await stack.write(...code(false)).converges([put({ enabled: false })]);
    expect(runningVersions(stack.workspace, "l")).toEqual({ [slug]: 1 });
    await stack.write(...code()).refuses(["unmapped-variable"]);
  });
});

test("a live eval that Studio edited before the plan can be removed from the code", async () => {
  const stack = await (await newStack()).given(scorer("s"), liveEval("l", [attach("s")]));
  stack.workspace.studio.updateLiveEval(stack.state().l.id, { enabled: false });
  await stack.write(scorer("s")).converges([["DELETE", "pipelines", undefined]]);
});

test("a hold on a version with the latest one's config is no conflict, then or later", async () => {
  const held = (percentage: number) =>
    liveEval("l", [attach("s", { hold_version: 1, ...sampled(percentage) })]);
  const stack = await (await newStack()).given(scorer("s"), held(5));
  for (const prompt of [V2, CONFIG.prompt_template])
    studioEdit(stack.workspace, stack.state().s.slug, prompt);
  await stack.write(scorer("s"), held(6)).converges([put({ definitions: expect.anything() })]);
});

test("`workspace` refuses another's key, and a create while the server does not say whose it is", async () => {
  const stack = await newStack();
  const code = (workspace: string) => [`provider "evalform" { workspace = "${workspace}" }`, scorer("s")];
  await stack.write(...code("Production")).refuses(["wrong-workspace"]);
  stack.workspace.inject({ path: "whoami", status: 401 });
  await stack.write(...code("Local workspace")).refuses(["unknown-workspace"]);
  expect((await stack.apply()).errors).toEqual([]);
  stack.workspace.inject({ path: "whoami", status: 401 });
  await stack.isSettled();
});

test("TF_LOG shows each request and decision, and no prompt", async () => {
  const stack = await (await newStack()).given(scorer("s"));
  const TF_LOG_PATH = join(stack.folder, "log");
  stack.env = { ...stack.env, TF_LOG_PROVIDER: "debug", TF_LOG_PATH };
  await stack.write(prompted("s", V2)).apply();
  const log = readFileSync(TF_LOG_PATH, "utf8");
  expect(log).toMatch(/evalform: plan evalform_scorer s-\w+: send config[^]*evalform: PATCH http.*: 200/);
  expect(log).not.toContain("transcript");
});

test("the engine's tests can mock the provider", async () => {
  const stack = (await newStack()).write(scorer("s"), liveEval("l", [attach("s")]));
  const check = 'assert {\ncondition = evalform_live_eval.l.name == "l"\nerror_message = "Wrong name."\n}';
  writeFiles(stack.folder, {
    "main.tftest.hcl": `mock_provider "evalform" {}\nrun "applies" {\n${check}\n}\n`,
  });
  expect((await stack.run("test", "-no-color")).output).toContain("1 passed, 0 failed");
  expect(stack.workspace.requests).toEqual([]);
});
