import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runCli, tempFolder, type Env } from "../../support/cli";
import { REPOSITORY, startGitHub, type GitHubStandIn } from "../../support/github";

// The folder has no code, so each plan fails at once. That failure is what gets posted.
const repository = tempFolder({ "team/README.md": "", "event.json": '{"ref": "refs/heads/main"}' });
const git = (...args: string[]) => execFileSync("git", args, { cwd: repository, encoding: "utf8" }).trim();

let github: GitHubStandIn;
beforeAll(async () => {
  git("init", "--quiet");
  const settings = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false"];
  git(...settings.flatMap((setting) => ["-c", setting]), "commit", "--allow-empty", "--message=Start");
  github = await startGitHub();
  github.openPull(git("rev-parse", "HEAD"));
});
afterAll(() => github.close());

function run(args: string[], env: Env = {}, folder = "") {
  const base = { GITHUB_API_URL: github.apiUrl, GITHUB_REPOSITORY: REPOSITORY, GITHUB_TOKEN: "user-write" };
  return runCli(join(repository, folder), args, { ...base, EVALFORM_TIMEOUT_SECONDS: "5", ...env });
}

test.each(["actions-read", ""])("with the token '%s', the plan goes to the job summary", async (token) => {
  const summary = join(tempFolder(), "summary");
  const { stderr } = await run(["comment", "--pr", "1"], {
    GITHUB_TOKEN: token,
    GITHUB_STEP_SUMMARY: summary,
  });
  expect(stderr).toContain("It is in the job's summary instead");
  expect(readFileSync(summary, "utf8")).toMatch(/^### ❌ The plan failed.*has no/s);
  expect(github.comments).toEqual([]);
});

test("each folder has its own comment, which names it", async () => {
  for (const folder of ["", "team"]) {
    expect(await run(["comment", "--pr", "1"], {}, folder)).toMatchObject({ code: 1 });
  }
  expect(github.comments.map(({ body }) => body.includes("· `team/` ·"))).toEqual([false, true]);
});

test("TF_WORKSPACE is the label, unless one is given", async () => {
  github.comments.length = 0;
  await run(["comment", "--pr=1"], { TF_WORKSPACE: "staging" });
  await run(["comment", "--pr=1", "--label=staging"], { TF_WORKSPACE: "other" });
  await run(["comment", "--pr=1", "--var-file=./eu.tfvars"], { TF_WORKSPACE: "default" });
  expect(github.comments.map(({ body }) => /· `(.*?)` ·/.exec(body)![1])).toEqual(["staging", "eu.tfvars"]);
});

test.each<[string, Env, string]>([
  ["comment", {}, "add --pr NUMBER"],
  ["comment", { GITHUB_EVENT_PATH: "event.json" }, "add --pr NUMBER"],
  ["comment", { GITHUB_EVENT_PATH: "team/README.md" }, "team/README.md, which cannot be read"],
  ["comment --pr 1", { GITHUB_TOKEN: "" }, "not posted. GITHUB_TOKEN is not set"],
  ["comment --pr 1", { GITHUB_REPOSITORY: "evals" }, "GITHUB_REPOSITORY"],
  ["comment --pr 1", { GITHUB_API_URL: "api" }, "GITHUB_API_URL"],
  ["comment --pr 1", { GITHUB_TOKEN: "user-write\nx" }, "The GitHub token holds a space"],
  ["comment --pr 2", {}, "answered 404"],
  ["reviewed-digest", { GITHUB_TOKEN: "" }, "GITHUB_TOKEN is not set"],
])("%s with %j says what is wrong", async (command, env, message) => {
  const result = await run(command.split(" "), env);
  expect(result).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining(message) });
  expect(result.stderr).not.toMatch(/user-write|^\s+at /m);
});
