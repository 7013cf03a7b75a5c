// Teams keep the workflows that an earlier `init` wrote, and upgrade only the package.
import { join } from "node:path";
import { startWorkspace } from "../../src/workspace";
import { filesIn } from "../package/support";
import { runWorkflow, type JobResult } from "../support/actions";
import { runCli, writeFiles } from "../support/cli";
import { startGitHub } from "../support/github";
import { startHttpState } from "../support/http-state";
import { Repository } from "../support/repository";

const outcomes = (jobs: Record<string, JobResult>) =>
  Object.values(jobs).map(({ result, log }) => (result === "failure" ? log : result));

test("the workflows of 0.1.0 plan, apply and check for drift with today's action", async () => {
  const [workspace, github, state] = await Promise.all([startWorkspace(), startGitHub(), startHttpState()]);
  try {
    const repo = new Repository(github, {
      secrets: { MISTRAL_API_KEY: workspace.apiKey },
      env: { MISTRAL_SERVER_URL: workspace.url },
    });
    await runCli(repo.folder, ["init", "--language=hcl"]);
    const released = filesIn(join(__dirname, "..", "fixtures", "released-workflows"));
    writeFiles(join(repo.folder, ".github/workflows"), released);
    repo.git("clean", "--force", "--", "cases");
    repo.edit("main.tf", 'backend "local" {}', state.backend);
    repo.lock();
    repo.openPull();

    expect(outcomes(await runWorkflow("evalform-plan.yml", repo.onPull()))).toEqual(["success", "success"]);
    repo.merge();
    expect(outcomes(await runWorkflow("evalform-apply.yml", repo.onMain("push")))).toEqual(["success"]);
    expect(workspace.writes()).toHaveLength(2);
    expect(outcomes(await runWorkflow("evalform-drift.yml", repo.onMain("schedule")))).toEqual([
      "success",
      "skipped",
    ]);
  } finally {
    await Promise.all([workspace.close(), github.close(), state.close()]);
  }
});
