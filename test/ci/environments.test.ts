// `init --environments` in a subfolder, played with its own workflows, two workspaces and a state in PostgreSQL.
// The tests share one repository, and each goes on from the one before.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { startWorkspace, type Workspace } from "../../src/workspace";
import { runJob, runWorkflow, type JobResult, type Trigger } from "../support/actions";
import { runCli } from "../support/cli";
import { startGitHub, type GitHubStandIn } from "../support/github";
import { studioEdit } from "../support/hcl";
import { startPostgres } from "../support/postgres";
import { Repository } from "../support/repository";

const PROMPT = "evals/prompts/helpfulness.j2";

let staging: Workspace;
let production: Workspace;
let github: GitHubStandIn;
let postgres: Awaited<ReturnType<typeof startPostgres>>;
let repo: Repository;

beforeAll(async () => {
  const start = (name: string) =>
    startWorkspace({ apiKey: `key-${name}`, workspace: { id: `id-${name}`, name } });
  [staging, production] = await Promise.all([start("Trial"), start("Live")]);
  [github, postgres] = await Promise.all([startGitHub(), startPostgres()]);
  repo = new Repository(github, {
    environments: {
      staging: { MISTRAL_API_KEY: staging.apiKey },
      production: { MISTRAL_API_KEY: production.apiKey },
    },
    env: { PG_CONN_STR: postgres.url },
  });
});
afterAll(async () => {
  postgres.stop();
  await Promise.all([staging.close(), production.close(), github.close()]);
});

const run = (kind: string, trigger: Trigger) => runWorkflow(`evalform-evals-${kind}.yml`, trigger);
const results = (jobs: Record<string, JobResult>) => Object.values(jobs).map(({ result }) => result);
const failures = (jobs: Record<string, JobResult>) =>
  Object.values(jobs).filter(({ result }) => result !== "success");
const writes = () => [staging, production].map((it) => it.writes().length);

test("a pull request gets a comment for each environment", async () => {
  mkdirSync(join(repo.folder, "evals"));
  const args = ["init", "--language=hcl", "--backend=pg", "--environments=staging=Trial,production=Live"];
  expect(await runCli(join(repo.folder, "evals"), args)).toMatchObject({ code: 0 });
  // The hosted workspaces would share one server.
  const urls = `server_url = terraform.workspace == "staging" ? "${staging.url}" : "${production.url}"`;
  repo.edit("evals/main.tf", 'provider "evalform" {', `provider "evalform" {\n  ${urls}`);
  repo.git("clean", "--force", "--", "evals/cases");
  repo.lock("evals");
  repo.openPull();

  expect(failures(await run("plan", repo.onPull()))).toEqual([]);
  expect(repo.comments()).toEqual([
    expect.stringContaining("in Trial · `evals/ staging`"),
    expect.stringContaining("in Live · `evals/ production`"),
  ]);
});

test("the merge applies each, with a state of its own", async () => {
  repo.merge();
  expect(failures(await run("apply", repo.onMain("push")))).toEqual([]);
  expect(writes()).toEqual([2, 2]);
  const states = "SELECT name FROM evalform_evals.states WHERE data LIKE '%evalform_scorer%' ORDER BY name";
  expect(postgres.query(states)).toBe("production\nstaging");
});

test("a merge queue passes the reviewed plan, and refuses another", async () => {
  repo.edit(PROMPT, "one sentence", "two sentences");
  repo.openPull();
  expect(failures(await run("plan", repo.onPull()))).toEqual([]);
  const reviewed = repo.comments();

  studioEdit(staging, staging.studio.scorers()[0].slug, "Edited in Studio: {{ transcript }}");
  const jobs = await run("plan", repo.onQueue());
  expect(results(jobs)).toEqual(["success", "failure", "success"]);
  expect(jobs["plan-staging"].log).toContain("not the plan that was reviewed on pull request #2");
  expect(repo.comments()).toEqual(reviewed);
});

test("production waits for staging, and follows once staging's new plan is approved", async () => {
  repo.merge();
  const refused = await run("apply", repo.onMain("push"));
  expect(results(refused)).toEqual(["failure", "skipped"]);
  expect(writes()).toEqual([2, 2]);

  const digest = /Digest: `(\w+)`/.exec(refused["apply-staging"].summary)![1];
  const byHand = (environment: string) =>
    run("apply", repo.onMain("workflow_dispatch", { inputs: { digest, environment } }));
  expect(results(await byHand("production"))).toEqual(["skipped", "failure"]);
  expect(writes()).toEqual([2, 2]);
  expect(failures(await byHand("staging"))).toEqual([]);
  expect(writes()).toEqual([4, 4]);
});

test("the daily status fails when it cannot tell whether scores arrive", async () => {
  const trigger = repo.onMain("schedule", { env: { MISTRAL_SERVER_URL: staging.url } });
  expect(await runJob("evalform-evals-drift.yml", "status-staging", trigger)).toMatchObject({
    result: "success",
    log: expect.stringContaining("Assistant answers"),
  });
  staging.inject({ method: "POST", status: 400, times: Infinity });
  expect(await runJob("evalform-evals-drift.yml", "status-staging", trigger)).toMatchObject({
    result: "failure",
    log: expect.stringContaining("Assistant answers"),
  });
});
