import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { workflowFiles } from "../../src/features/init/workflows";
import { tempFolder } from "../support/cli";

const action = readFileSync(join(__dirname, "..", "..", "action.yml"), "utf8");

function actionlint(files: Record<string, string>) {
  const cwd = tempFolder({ ...files, "node_modules/evalform/action.yml": action });
  execFileSync("git", ["init", "--quiet"], { cwd });
  const { status, stdout, stderr, error } = spawnSync("actionlint", ["-oneline"], { cwd, encoding: "utf8" });
  if (error) throw error;
  return { status, output: stdout + stderr };
}

test("the workflows pass actionlint", () => {
  expect(actionlint(workflowFiles())).toEqual({ status: 0, output: "" });
});

test("actionlint holds them to the action's inputs", () => {
  const path = ".github/workflows/evalform-apply.yml";
  const { output } = actionlint({ [path]: workflowFiles()[path].replace("command:", "comand:") });
  expect(output).toContain('input "comand" is not defined');
});

// actionlint reads no steps of a composite action, so they go through it as the steps of a workflow.
test("the action's steps pass actionlint", () => {
  const { inputs, runs } = parse(action);
  const workflow = {
    on: {
      workflow_call: {
        inputs: Object.fromEntries(Object.keys(inputs).map((name) => [name, { type: "string" }])),
      },
    },
    jobs: { action: { "runs-on": "ubuntu-latest", steps: runs.steps } },
  };
  expect(actionlint({ ".github/workflows/action.yml": stringify(workflow) })).toEqual({
    status: 0,
    output: "",
  });
});
