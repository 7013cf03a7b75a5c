// A team's first weeks, played with the workflows that `init` writes and the package that it vendors.
// The tests share one repository, and each goes on from the one before.
import { startWorkspace, type Workspace } from "../../../src/workspace";
import { runJob, type Trigger } from "../../support/actions";
import { runCli } from "../../support/cli";
import { startGitHub, type GitHubStandIn } from "../../support/github";
import { runningVersions, studioEdit } from "../../support/hcl";
import { startHttpState, type HttpState } from "../../support/http-state";
import { Repository } from "../../support/repository";
import { chatServer } from "../../support/spans";

const PROMPT = "prompts/helpfulness.j2";

let workspace: Workspace;
let github: GitHubStandIn;
let state: HttpState;
let repo: Repository;
let judge: Awaited<ReturnType<typeof chatServer>>;

/** It gives the sample's cases their labels, unless the prompt tells it to be harsh. */
function scriptedJudge({ messages: [{ content }] }) {
  if (content.includes("Be harsh.")) return { reason: "Scripted to be harsh.", score: 1 };
  const score = /summer sale|your feedback|bulb/.test(content) ? 1 : /euros|black/.test(content) ? 3 : 5;
  return { reason: "Scripted.", score };
}

beforeAll(async () => {
  [workspace, github, state] = await Promise.all([startWorkspace(), startGitHub(), startHttpState()]);
  judge = await chatServer(scriptedJudge);
  repo = new Repository(github, {
    secrets: { MISTRAL_API_KEY: workspace.apiKey },
    env: { MISTRAL_SERVER_URL: workspace.url, EVALFORM_JUDGE_URL: judge.url },
    caches: [],
  });
});
afterAll(() => Promise.all([workspace.close(), github.close(), state.close()]));

const pullJob = (name: string, fork = false) => runJob("evalform-plan.yml", name, repo.onPull(fork));
const apply = (more: Partial<Trigger> = {}) =>
  runJob("evalform-apply.yml", "apply", repo.onMain(more.inputs ? "workflow_dispatch" : "push", more));
const daily = (name: string, more: Partial<Trigger> = {}) =>
  runJob("evalform-drift.yml", name, repo.onMain("schedule", more));

const digestIn = (markdown: string) => /Digest: `(\w+)`/.exec(markdown)![1];
const slug = () => workspace.studio.scorers()[0].slug;
const version = () => runningVersions(workspace, "Assistant answers")[slug()];
const succeeds = { result: "success", log: expect.any(String) };

test("init, and a pull request that a fork could have opened: it is validated, and not planned", async () => {
  expect(await runCli(repo.folder, ["init", "--language", "hcl"])).toMatchObject({ code: 0 });
  repo.edit("main.tf", 'backend "local" {}', state.backend);
  repo.lock();
  repo.openPull();

  expect(await pullJob("validate", true)).toMatchObject(succeeds);
  expect(await pullJob("plan", true)).toMatchObject({ result: "skipped" });
  expect(workspace.requests).toEqual([]);
});

test("each push edits the same comment, also when the plan fails", async () => {
  repo.edit("main.tf", " AND ", " ADN ");
  repo.pull.head.sha = repo.commit();
  expect(await pullJob("plan")).toMatchObject({ result: "failure" });
  expect(repo.comments()).toEqual([expect.stringMatching(/digest=none.*The plan failed.*dead-filter-term/s)]);

  repo.edit("main.tf", " ADN ", " AND ");
  repo.pull.head.sha = repo.commit();
  expect(await pullJob("plan")).toMatchObject(succeeds);
  expect(repo.comments()).toEqual([
    expect.stringMatching(`2 creates in .* · commit .${repo.pull.head.sha.slice(0, 7)}`),
  ]);
  expect(workspace.writes()).toEqual([]);
});

test("the merge applies it", async () => {
  repo.merge();
  expect(await apply()).toMatchObject(succeeds);
  expect(workspace.writes().map(({ method }) => method)).toEqual(["POST", "POST"]);
  expect(version()).toBe(1);
});

test("a judge that gets worse fails the check, and the comment shows where", async () => {
  repo.edit(PROMPT, "Ignore tone.", "Be harsh.");
  repo.openPull();
  expect(await pullJob("plan")).toMatchObject({ result: "failure" });
  expect(repo.comments()).toEqual([
    expect.stringMatching(
      /Helpfulness is worse.*8 → 3 of 8 right; 5 broken, 0 fixed.*hours.*to be harsh.*Digest/s,
    ),
  ]);
});

test("the fix passes, and applies under the reviewed digest, though it now prints differently", async () => {
  repo.edit(PROMPT, "Be harsh.", "Ignore tone and length.");
  repo.edit("main.tf", "my-service", "support");
  repo.pull.head.sha = repo.commit();
  judge.calls.length = 0;
  expect(await pullJob("plan")).toMatchObject(succeeds);
  expect(repo.comments()).toEqual([expect.stringContaining("Helpfulness shows no clear change")]);
  // The deployed version's answers come from the run before.
  expect(judge.calls).toHaveLength(8);
  expect(repo.comments()[0]).toContain("**Helpfulness** v1 → v2 will run in **Assistant answers**.");

  expect(repo.comments()[0]).toContain("service.name IN ('support', ");

  repo.merge(() => repo.edit("main.tf", "operation.name = 'chat'", "operation.name='chat'"));
  const log = expect.stringContaining("operation.name='chat'");
  expect(await apply()).toMatchObject({ result: "success", log });
  expect(version()).toBe(2);
});

test("an edit in Studio after the review stops the apply, until the new plan is approved", async () => {
  repo.edit(PROMPT, "one sentence", "two sentences");
  repo.openPull();
  expect(await pullJob("plan")).toMatchObject(succeeds);
  studioEdit(workspace, slug(), "Edited in Studio: {{ transcript }}");
  repo.merge();
  workspace.clearLog();

  const refused = await apply();
  expect(refused).toMatchObject({
    result: "failure",
    log: expect.stringContaining("not the plan that was reviewed"),
  });
  expect(refused.summary).toMatch(/Changed outside Git.*\+Edited in Studio.*"Run workflow"/s);
  expect(workspace.writes()).toEqual([]);

  const inputs = { digest: digestIn(refused.summary) };
  expect(inputs.digest).not.toBe(digestIn(repo.comments()[0]));
  expect(await apply({ inputs, ref: "refs/heads/topic" })).toMatchObject({
    result: "skipped",
  });
  expect(await apply({ inputs })).toMatchObject(succeeds);
  expect(version()).toBe(4);
});

test("a push that nobody reviewed passes only if it changes nothing", async () => {
  workspace.clearLog();
  repo.commit();
  expect(await apply()).toMatchObject(succeeds);

  repo.edit(PROMPT, "two sentences", "three sentences");
  repo.commit();
  // This shortens the wait for GitHub to name a pull request.
  const refused = await apply({ env: { EVALFORM_TIMEOUT_SECONDS: "5" } });
  expect(refused).toMatchObject({ result: "failure", log: expect.stringContaining("no reviewed plan") });
  expect(refused.summary).toContain("v4 → v5");
  expect(workspace.writes()).toEqual([]);
  repo.git("revert", "--no-edit", "HEAD");
});

test("the drift check tells drift from failure", async () => {
  async function check(more: Partial<Trigger> = {}) {
    const { result, outputs } = await daily("check", more);
    return [result, (await daily("drift", { needs: { check: { result, outputs } } })).result];
  }
  expect(await check()).toEqual(["success", "skipped"]);
  studioEdit(workspace, slug(), "Edited again: {{ transcript }}");
  expect(await check()).toEqual(["success", "failure"]);
  expect(await check({ secrets: { MISTRAL_API_KEY: "revoked" } })).toEqual(["failure", "skipped"]);
  expect(workspace.writes()).toEqual([]);
});
