// What each release stored, as that release wrote it with `apply --local`, opens whole.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runCli, tempFolder, writeFiles } from "../support/cli";
import { newStack } from "../support/stack";

/** The mistakes that each release let through, and that a later one finds. */
const MISTAKES = {
  "0.1.0": [
    ...["foreign-placeholder", "meaningless-expression", "broken-expression"],
    ...["not-an-attribute", "unusable-params", "unknown-model"],
  ],
  "0.2.0": [],
};

describe.each(Object.entries(MISTAKES))("stored by %s", (release, mistakes) => {
  const [code, state, workspace] = ["main.tf", "state.json", "workspace.jsonl"].map((name) =>
    readFileSync(join(__dirname, "fixtures", release, name), "utf8"),
  );

  test("a local workspace and its state plan nothing, and warn of mistakes that are deployed", async () => {
    const folder = tempFolder({
      "main.tf": code,
      ".evalform/workspace.jsonl": workspace,
      ".evalform/state/terraform.tfstate": state,
    });
    const { code: exit, stdout } = await runCli(folder, [
      "plan",
      "--local",
      "--detailed-exitcode",
      "--format",
      "json",
    ]);
    const plan = JSON.parse(stdout);
    expect([exit, plan.changes, plan.outputs, plan.outside_changes]).toEqual([0, [], [], []]);
    expect(plan.diagnostics.map((it) => it.code)).toEqual(expect.arrayContaining(mistakes));
    if (mistakes.length > 0) expect((await runCli(folder, ["plan", "--local", "--strict"])).code).toBe(1);
    else expect(plan.diagnostics).toEqual([]);
  });

  test("the plain engine plans nothing, and then pauses and applies an unrelated change", async () => {
    const file = join(tempFolder({ "workspace.jsonl": workspace }), "workspace.jsonl");
    const stack = await newStack({ file });
    writeFiles(stack.folder, { "main.tf": code, "terraform.tfstate": state });
    await stack.isSettled();
    writeFiles(stack.folder, {
      "main.tf": code.replace("Café manners", "Manners"),
      "a.auto.tfvars": "enabled = false\n",
    });
    await stack.converges([
      ["PATCH", "scorers", { description: "Manners" }],
      ["PUT", "pipelines", { enabled: false }],
    ]);
  });
});
