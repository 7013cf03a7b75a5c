// A team's first weeks, played with the workflows that `init` writes and the package that it vendors.
// The tests share one repository, and each goes on from the one before.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { startWorkspace, type Workspace } from "../../../src/workspace";
import { runJob, type Trigger } from "../../support/actions";
import { runCli, tempFolder, writeFiles } from "../../support/cli";
import { REPOSITORY, startGitHub, type GitHubStandIn } from "../../support/github";
import { runningVersions, studioEdit } from "../../support/hcl";

const PROMPT = "prompts/helpfulness.j2";
const NPM = { npm_config_offline: "true", npm_config_audit: "false", npm_config_update_notifier: "false" };

const origin = tempFolder();
let workspace: Workspace;
let github: GitHubStandIn;
let pull: ReturnType<GitHubStandIn["openPull"]>;

/** The engine's http backend: no job sees the files of another. */
let state = "";
const backend = createServer(async (request, response) => {
  if (request.method === "POST") state = await text(request);
  response.end(request.method === "GET" ? state : "");
});

beforeAll(async () => {
  [workspace, github] = await Promise.all([startWorkspace(), startGitHub()]);
  await once(backend.listen(0, "127.0.0.1"), "listening");
});
afterAll(() => Promise.all([workspace.close(), github.close(), once(backend.close(), "close")]));

function git(...args: string[]): string {
  const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"];
  const all = [...settings.flatMap((setting) => ["-c", setting]), ...args];
  return execFileSync("git", all, { cwd: origin, encoding: "utf8", stdio: "pipe" }).trim();
}

function edit(path: string, from: string, to: string): void {
  const before = readFileSync(join(origin, path), "utf8");
  expect(before).toContain(from);
  writeFiles(origin, { [path]: before.replace(from, to) });
}

function commit(): string {
  git("add", "--all");
  git("commit", "--allow-empty", "--message=A change");
  return git("rev-parse", "HEAD");
}

function openPull(): void {
  git("switch", "--force-create", "topic");
  pull = github.openPull(commit());
}

function merge(touchUp?: () => void): void {
  git("switch", "main");
  git("merge", "--squash", "topic");
  touchUp?.();
  github.merge(pull, commit());
}

function job(file: string, name: string, more: Partial<Trigger> = {}) {
  return runJob(`evalform-${file}.yml`, name, {
    origin,
    sha: git("rev-parse", "main"),
    ref: "refs/heads/main",
    event: { repository: { default_branch: "main" } },
    apiUrl: github.apiUrl,
    secrets: { MISTRAL_API_KEY: workspace.apiKey },
    env: { ...NPM, MISTRAL_SERVER_URL: workspace.url },
    ...more,
  });
}

/** As on GitHub, it runs on a trial merge, and not on the pull request's own last commit. */
function pullJob(name: string, fork = false) {
  const sha = git("commit-tree", "topic^{tree}", "-p", "main", "-p", "topic", "-m", "Trial merge");
  const ref = `refs/pull/${pull.number}/merge`;
  git("update-ref", ref, sha);
  const head = { ...pull.head, repo: { full_name: fork ? "stranger/evals" : REPOSITORY } };
  const event = { pull_request: { number: pull.number, head, user: { login: "author" } } };
  return job("plan", name, { sha, ref, event, fork });
}

const comments = () => github.comments.filter((it) => it.pull === pull.number).map(({ body }) => body);
const digestIn = (markdown: string) => /Digest: `(\w+)`/.exec(markdown)![1];
const slug = () => workspace.studio.scorers()[0].slug;
const version = () => runningVersions(workspace, "Assistant answers")[slug()];
const succeeds = { result: "success", log: expect.any(String) };

test("init, and a pull request that a fork could have opened: it is validated, and not planned", async () => {
  git("init", "--initial-branch=main");
  commit();
  expect(await runCli(origin, ["init", "--language", "hcl"])).toMatchObject({ code: 0 });
  const address = `http://127.0.0.1:${(backend.address() as AddressInfo).port}`;
  edit("main.tf", 'backend "local" {}', `backend "http" { address = "${address}" }`);
  execFileSync("npm", ["install", "--package-lock-only", "--loglevel=error"], {
    cwd: origin,
    env: { ...process.env, ...NPM },
  });
  openPull();

  expect(await pullJob("validate", true)).toMatchObject(succeeds);
  expect(await pullJob("plan", true)).toMatchObject({ result: "skipped" });
  expect(workspace.requests).toEqual([]);
});

test("each push edits the same comment, also when the plan fails", async () => {
  edit("main.tf", " AND ", " ADN ");
  pull.head.sha = commit();
  expect(await pullJob("plan")).toMatchObject({ result: "failure" });
  expect(comments()).toEqual([expect.stringMatching(/digest=none.*The plan failed.*dead-filter-term/s)]);

  edit("main.tf", " ADN ", " AND ");
  pull.head.sha = commit();
  expect(await pullJob("plan")).toMatchObject(succeeds);
  expect(comments()).toEqual([
    expect.stringMatching(`2 creates in .* · commit .${pull.head.sha.slice(0, 7)}`),
  ]);
  expect(workspace.writes()).toEqual([]);
});

test("the merge applies it", async () => {
  merge();
  expect(await job("apply", "apply")).toMatchObject(succeeds);
  expect(workspace.writes().map(({ method }) => method)).toEqual(["POST", "POST"]);
  expect(version()).toBe(1);
});

test("the same changes apply under the reviewed digest, though they now print differently", async () => {
  edit(PROMPT, "Ignore tone.", "Ignore tone and length.");
  edit("main.tf", "my-service", "support");
  openPull();
  expect(await pullJob("plan")).toMatchObject(succeeds);
  expect(comments()[0]).toContain("**Helpfulness** v1 → v2 will run in **Assistant answers**.");

  expect(comments()[0]).toContain("service.name = 'support'");

  merge(() => edit("main.tf", "service.name = 'support'", "(service.name='support')"));
  const log = expect.stringContaining("(service.name='support')");
  expect(await job("apply", "apply")).toMatchObject({ result: "success", log });
  expect(version()).toBe(2);
});

test("an edit in Studio after the review stops the apply, until the new plan is approved", async () => {
  edit(PROMPT, "one sentence", "two sentences");
  openPull();
  expect(await pullJob("plan")).toMatchObject(succeeds);
  studioEdit(workspace, slug(), "Edited in Studio: {{ transcript }}");
  merge();
  workspace.clearLog();

  const refused = await job("apply", "apply");
  expect(refused).toMatchObject({
    result: "failure",
    log: expect.stringContaining("not the plan that was reviewed"),
  });
  expect(refused.summary).toMatch(/Changed outside Git.*\+Edited in Studio.*"Run workflow"/s);
  expect(workspace.writes()).toEqual([]);

  const inputs = { digest: digestIn(refused.summary) };
  expect(inputs.digest).not.toBe(digestIn(comments()[0]));
  expect(await job("apply", "apply", { inputs, ref: "refs/heads/topic" })).toMatchObject({
    result: "skipped",
  });
  expect(await job("apply", "apply", { inputs })).toMatchObject(succeeds);
  expect(version()).toBe(4);
});

test("a push that nobody reviewed passes only if it changes nothing", async () => {
  workspace.clearLog();
  commit();
  expect(await job("apply", "apply")).toMatchObject(succeeds);

  edit(PROMPT, "two sentences", "three sentences");
  commit();
  const refused = await job("apply", "apply");
  expect(refused).toMatchObject({ result: "failure", log: expect.stringContaining("no reviewed plan") });
  expect(refused.summary).toContain("v4 → v5");
  expect(workspace.writes()).toEqual([]);
  git("revert", "--no-edit", "HEAD");
});

test("the drift check tells drift from failure", async () => {
  async function check(more: Partial<Trigger> = {}) {
    const { result, outputs } = await job("drift", "check", more);
    return [result, (await job("drift", "drift", { needs: { check: { outputs } } })).result];
  }
  expect(await check()).toEqual(["success", "skipped"]);
  studioEdit(workspace, slug(), "Edited again: {{ transcript }}");
  expect(await check()).toEqual(["success", "failure"]);
  expect(await check({ secrets: { MISTRAL_API_KEY: "revoked" } })).toEqual(["failure", "skipped"]);
  expect(workspace.writes()).toEqual([]);
});
