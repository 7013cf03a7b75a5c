import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { TOP } from "../../src/features/init/place";
import { workflowFiles } from "../../src/features/init/workflows";
import { tempFolder, writeFiles } from "../support/cli";

const action = readFileSync(join(__dirname, "..", "..", "action.yml"), "utf8");

/** In a repository whose project, in `folder`, has these files and has evalform installed. */
function lint([program, ...args]: string[], files: Record<string, string>, folder = "") {
  const cwd = tempFolder();
  writeFiles(join(cwd, folder), { ...files, "node_modules/evalform/action.yml": action });
  execFileSync("git", ["init", "--quiet"], { cwd });
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd, encoding: "utf8" });
  if (error) throw error;
  return { status, output: stdout + stderr };
}

const ACTIONLINT = ["actionlint", "-oneline"];
const ZIZMOR = [
  "zizmor",
  "--offline",
  "--quiet",
  "--strict-collection",
  "--format=json",
  "--min-severity=high",
];
const CLEAN = { status: 0, output: "" };
const NO_FINDING = { status: 0, output: expect.stringMatching(/^\[]/) };

const places = [
  TOP,
  { folder: "team/a", slug: "team-a", inWorkspaces: true },
  { folder: "it's: #1", slug: "it-s-1" },
];
const lists = [[], ["true"], ["dev", "eu_staging-1", "Production"]];

test.each(places.flatMap((place) => lists.map((names) => [place.folder, names, place] as const)))(
  "the workflows of the folder '%s' for %j pass actionlint and zizmor",
  (folder, names, place) => {
    const files = workflowFiles(place, names);
    expect(lint(ACTIONLINT, files, folder)).toEqual(CLEAN);
    expect(lint([...ZIZMOR, ".github/workflows"], files, folder)).toEqual(NO_FINDING);
  },
);

test("actionlint holds them to the action's inputs, and zizmor to pinned actions", () => {
  const path = ".github/workflows/evalform-apply.yml";
  const text = workflowFiles()[path];
  const files = { [path]: text.replace("command:", "comand:").replace(/@\w{40}/, "@v6") };
  expect(lint(ACTIONLINT, files).output).toContain('input "comand" is not defined');
  expect(lint([...ZIZMOR, path], files).output).toContain("unpinned-uses");
});

test("the action passes both", () => {
  expect(lint([...ZIZMOR, "node_modules/evalform/action.yml"], {})).toEqual(NO_FINDING);
  // actionlint reads no steps of a composite action, so they go through it as the steps of a workflow.
  const { inputs, runs } = parse(action);
  const workflow = {
    on: {
      workflow_call: {
        inputs: Object.fromEntries(Object.keys(inputs).map((name) => [name, { type: "string" }])),
      },
    },
    jobs: { action: { "runs-on": "ubuntu-latest", steps: runs.steps } },
  };
  expect(lint(ACTIONLINT, { ".github/workflows/action.yml": stringify(workflow) })).toEqual(CLEAN);
});
