import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { workflowFiles } from "../../../src/features/init/workflows";

type Job = { permissions?: object; concurrency?: object; steps: { run?: string }[] };

const action = parse(readFileSync(join(__dirname, "..", "..", "..", "action.yml"), "utf8"));
const workflows = Object.values(workflowFiles()).map((text) => parse(text));
const jobs: Record<string, Job> = Object.fromEntries(
  workflows.flatMap(({ jobs, permissions }) =>
    Object.entries<Job>(jobs).map(([name, job]) => [name, { permissions, ...job }]),
  ),
);

test("no event runs a fork's code with secrets", () => {
  expect(workflows.map(({ on }) => (typeof on === "string" ? [on] : Object.keys(on)))).toEqual([
    ["pull_request"],
    ["push", "workflow_dispatch"],
    ["schedule", "workflow_dispatch"],
  ]);
  expect(JSON.stringify(jobs.validate)).not.toContain("secrets");
});

test("each job has the least permissions", () => {
  expect(Object.entries(jobs).map(([name, job]) => [name, job.permissions])).toEqual([
    ["validate", { contents: "read" }],
    ["plan", { contents: "read", "pull-requests": "write" }],
    ["apply", { contents: "read", "pull-requests": "read" }],
    ["check", { contents: "read" }],
    ["drift", {}],
  ]);
});

test("applies run one at a time, and none is cut off", () => {
  expect(jobs.apply.concurrency).toEqual({ group: "evalform-apply", "cancel-in-progress": false });
});

test("no script holds an expression or fetches a package by name", () => {
  const scripts = [action.runs as Job, ...Object.values(jobs)].flatMap(({ steps }) =>
    steps.flatMap(({ run }) => run?.replace(/^\s*#.*/gm, "") ?? []),
  );
  expect(scripts.length).toBeGreaterThan(0);
  for (const script of scripts) expect(script).not.toMatch(/\${{|\bnpx\b|npm (i|install|exec)\b/);
});
