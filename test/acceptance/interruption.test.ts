// No duplicate, whatever becomes of a create.
import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Fault } from "../../src/workspace";
import { attach, importing, liveEval, prompted, scorer, studioScorer } from "../support/hcl";
import { newStack, textOf, type Stack } from "../support/stack";

const BASE = [scorer("s"), liveEval("l", [attach("s")])];
const write = (method: string, collection: string) => [method, collection, expect.anything()];

async function convergesByImport(stack: Stack): Promise<void> {
  const run = await stack.refuses(["name-taken"], "-lock=false");
  const [, id] = /id = "(.*)"/.exec(textOf(run, "name-taken"))!;
  await stack.write(scorer("s"), importing("evalform_scorer.s", id!)).converges([]);
  expect(stack.workspace.studio.scorers()).toHaveLength(1);
}

test.each<[string, Fault]>([
  ["lost", { drop: true, commit: true }],
  ["late", { delayMs: 60_000 }],
  ["a 408", { status: 408, commit: true }],
  ["a 502, with the commit still to come", { status: 502, commitAfterMs: 300 }],
  ["not JSON", { notJson: true, commit: true }],
])("the reply to each POST is %s", async (_, fault) => {
  const stack = await newStack();
  stack.env.EVALFORM_TIMEOUT_SECONDS = "3";
  for (const path of ["scorers", "pipelines"]) stack.workspace.inject({ method: "POST", path, ...fault });
  await stack.write(...BASE).converges([write("POST", "scorers"), write("POST", "pipelines")]);
  expect(stack.workspace.studio.scorers().map(({ slug }) => slug)).toEqual([stack.state().s.slug]);
  expect(stack.workspace.studio.liveEvals().map(({ id }) => id)).toEqual([stack.state().l.id]);
});

test("a POST that may have arrived is not sent again, and the next apply converges", async () => {
  const stack = await newStack();
  stack.env.EVALFORM_TIMEOUT_SECONDS = "2";
  stack.workspace.inject({ method: "POST", status: 500 });
  expect((await stack.write(scorer("s")).apply()).errors).toEqual(["outcome-unknown"]);
  expect(stack.writes()).toHaveLength(1);
  expect(stack.state()).toEqual({});
  await stack.converges([write("POST", "scorers")]);
});

test("someone else's scorer is not taken for the result of a lost POST", async () => {
  const stack = await newStack();
  const before = () => studioScorer(stack.workspace, "s", { prompt_template: "Theirs" });
  stack.workspace.inject({ method: "POST", drop: true, before });
  expect((await stack.write(scorer("s")).apply()).errors).toEqual(["outcome-unknown"]);
  expect(stack.state()).toEqual({});
});

test("a twin made at the same moment is reported", async () => {
  const stack = await newStack();
  let twin = "";
  stack.workspace.inject({ method: "POST", before: () => (twin = studioScorer(stack.workspace, "s")) });
  const run = await stack.write(scorer("s")).converges([write("POST", "scorers")]);
  expect(textOf(run, "twin-scorer")).toContain(twin);
  expect(stack.state().s.slug).not.toBe(twin);
});

test("a PATCH, PUT or DELETE whose reply is lost is confirmed, not repeated", async () => {
  const stack = await (await newStack()).given(...BASE, liveEval("m", [attach("s")]));
  for (const method of ["PATCH", "PUT", "DELETE"])
    stack.workspace.inject({ method, drop: true, commit: true });
  stack.write(prompted("s", "New: {{ transcript }}"), BASE[1]!);
  await stack.converges([
    write("PATCH", "scorers"),
    write("PUT", "pipelines"),
    ["DELETE", "pipelines", undefined],
  ]);
});

test.each(["SIGINT", "SIGTERM"])(
  "%s to the whole group during a POST keeps the scorer in state",
  async (signal) => {
    const stack = await newStack();
    stack.workspace.inject({
      method: "POST",
      delayMs: 1000,
      after: () => process.kill(-stack.process.pid!, signal),
    });
    await stack.write(...BASE).apply();
    expect(Object.keys(stack.state())).toEqual(["s"]);
    await stack.converges([write("POST", "pipelines")]);
  },
);

test.each([
  ["whoami", "plan", "the engine"],
  ["scorers", "apply", "its group"],
])("the wait for a rate limit on %s ends when %s is stopped through %s", async (path, command, whom) => {
  const stack = await newStack();
  const stop = () => process.kill(whom === "its group" ? -stack.process.pid! : stack.process.pid!, "SIGINT");
  stack.env.EVALFORM_TIMEOUT_SECONDS = "30";
  stack.workspace.inject({ path, status: 429, retryAfter: 100, after: () => setTimeout(stop, 100) });
  const { findings } = await stack.write(scorer("s"))[command]();
  expect(findings.map(({ text }) => text).join()).toMatch(/the run was stopped|429/);
  expect(stack.workspace.requests.filter((it) => it.path.includes(path))).toHaveLength(1);
});

test("after kill -9 during a POST, the next apply stops with the import that makes it converge", async () => {
  const stack = await newStack();
  stack.workspace.inject({
    method: "POST",
    delayMs: 500,
    after: () => process.kill(-stack.process.pid!, "SIGKILL"),
  });
  expect((await stack.write(scorer("s")).apply()).code).toBeNull();
  await convergesByImport(stack);
});

test("so it does after the state is lost", async () => {
  const stack = await (await newStack()).given(scorer("s"));
  rmSync(join(stack.folder, "terraform.tfstate"));
  await convergesByImport(stack);
});
