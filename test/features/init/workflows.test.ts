import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { ACTIONS } from "../../../src/features/init/pins";
import { workflowFiles } from "../../../src/features/init/workflows";

type Job = {
  name?: string;
  permissions?: object;
  concurrency?: { group: string };
  "timeout-minutes"?: number;
  steps: { run?: string }[];
};

const actionText = readFileSync(join(__dirname, "..", "..", "..", "action.yml"), "utf8");
const parsed = (files: Record<string, string>) => Object.values(files).map((text) => parse(text));
const jobsOf = (files: Record<string, string>): Record<string, Job> =>
  Object.fromEntries(
    parsed(files).flatMap(({ jobs, permissions }) =>
      Object.entries<Job>(jobs).map(([name, job]) => [name, { permissions, ...job }]),
    ),
  );
const jobs = jobsOf(workflowFiles());
const other = workflowFiles({ folder: "team/a", slug: "team-a" }, ["staging", "production"]);
const allJobs = [...Object.values(jobs), ...Object.values(jobsOf(other))];

test("no event runs a fork's code with secrets before it is approved", () => {
  expect(parsed(workflowFiles()).map(({ on }) => Object.keys(on))).toEqual([
    ["pull_request", "merge_group"],
    ["push", "workflow_dispatch"],
    ["schedule", "workflow_dispatch"],
  ]);
  expect(JSON.stringify([jobs.validate, jobsOf(other).validate])).not.toMatch(/secrets|environment/);
});

test("each job has the least permissions, and a time limit", () => {
  expect(Object.entries(jobs).map(([name, job]) => [name, job.permissions])).toEqual([
    ["validate", { contents: "read" }],
    ["plan", { contents: "read", "pull-requests": "write" }],
    ["apply", { contents: "read", "pull-requests": "read" }],
    ["check", { contents: "read" }],
    ["drift", {}],
    ["status", { contents: "read" }],
  ]);
  for (const job of allJobs) expect(job["timeout-minutes"]).toBeGreaterThan(0);
});

test("applies run one at a time, and none is cut off", () => {
  expect(jobs.apply.concurrency).toEqual({ group: "evalform-apply", "cancel-in-progress": false });
});

test("folders and environments share no check's name and no queue", () => {
  const all = [jobs, jobsOf(other), jobsOf(workflowFiles({ folder: "b", slug: "b" }))].flatMap(
    Object.entries<Job>,
  );
  const names = all.flatMap(([id, job]) => [
    job.name ?? id,
    ...(job.concurrency ? [job.concurrency.group] : []),
  ]);
  expect(names).toEqual([...new Set(names)]);
});

test("every action is pinned to its known commit", () => {
  const texts = [actionText, ...Object.values(workflowFiles()), ...Object.values(other)];
  const used = texts.flatMap((text) => [...text.matchAll(/uses: (\w.*)/g)].map(([, action]) => action));
  expect(used.length).toBeGreaterThan(0);
  for (const action of used) {
    expect(action).toMatch(/@[0-9a-f]{40} # v/);
    expect(Object.values(ACTIONS)).toContain(action);
  }
});

test("no script holds an expression, fetches a package by name or runs a package's scripts", () => {
  const scripts = [parse(actionText).runs as Job, ...allJobs].flatMap(({ steps }) =>
    steps.flatMap(({ run }) => run?.replace(/^\s*#.*/gm, "") ?? []),
  );
  expect(scripts.length).toBeGreaterThan(0);
  for (const script of scripts) expect(script).not.toMatch(/\${{|\bnpx\b|npm (?!ci --ignore-scripts$)/);
});
