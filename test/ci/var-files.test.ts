// Two runs of the action in one folder, told apart by a var file or a label, and merged in a batch.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { startWorkspace } from "../../src/workspace";
import { runAction, type Trigger } from "../support/actions";
import { envFor, PROVIDER_HCL, writeFiles } from "../support/cli";
import { startGitHub } from "../support/github";
import { scorer } from "../support/hcl";
import { Repository } from "../support/repository";

const RUNS: Record<string, string>[] = [
  { options: "--var-file a.tfvars" },
  { options: "--var-file=./b.tfvars" },
  { options: "--var team=c", label: "team c" },
];

test("each apply gets the digest of its own comment, also from the middle of a batch", async () => {
  const github = await startGitHub();
  const workspaces = await Promise.all(RUNS.map((_, i) => startWorkspace({ workspace: { id: `id-${i}` } })));
  const repo = new Repository(github);
  async function runAll(command: string, trigger: Trigger) {
    for (const [i, inputs] of RUNS.entries()) {
      const env = { ...envFor(workspaces[i]), EVALFORM_STATE_PERSISTS: "1" };
      // Each would have a backend of its own.
      rmSync(join(repo.folder, "terraform.tfstate"), { force: true });
      const all = { ...inputs, command, "github-token": "actions-write" };
      expect(await runAction(repo.folder, all, { ...trigger, env })).toEqual(
        expect.objectContaining({ result: "success", log: expect.any(String) }),
      );
    }
  }
  try {
    writeFiles(repo.folder, {
      "main.tf": `${PROVIDER_HCL}variable "team" {}\n${scorer("s")}`,
      ".gitignore": ".terraform*\nterraform.*\n",
      "a.tfvars": 'team = "a"',
      "b.tfvars": 'team = "b"',
    });
    repo.openPull();
    await runAll("comment", repo.onPull());
    expect(repo.comments()).toHaveLength(RUNS.length);
    repo.merge();
    const first = repo.git("rev-parse", "main");
    repo.openPull();
    repo.merge();

    const commits = [first, repo.git("rev-parse", "main")].map((id) => ({ id }));
    await runAll("apply", repo.onMain("push", { event: { commits } }));
    expect(workspaces.map((it) => it.writes().length)).toEqual([1, 1, 1]);
  } finally {
    await Promise.all([github.close(), ...workspaces.map((it) => it.close())]);
  }
});
