import { join } from "node:path";
import { linkPackages } from "../../constructs/support";
import { tempFolder } from "../../support/cli";
import { adopt, evalform, filesOf, managed, newWorkspace } from "./support";
import { AWKWARD_PROMPT, fillUntidily } from "./untidy";

test.each([
  ["hcl", "terraform.tfstate"],
  ["typescript", "terraform.evals.tfstate"],
])("300 untidy objects in %s apply with no write and leave an empty plan", async (language, stateFile) => {
  const workspace = await newWorkspace();
  fillUntidily(workspace, 200, 100);
  const folder = tempFolder();

  const report = await evalform(folder, workspace, "export", "--language", language);
  expect(report).toContain("Exported 200 scorers and 100 live evals.");
  expect(report).not.toContain("Left out");
  expect(report).not.toMatch(/[^\P{C}\n]/u);
  expect(report).toMatch(/runs v1 of .*; the latest is v2/);
  expect([...new Set(report.match(/(?<=^ {2})[a-z-]+(?=: )/gm))].sort()).toEqual([
    "all-traffic",
    "attribute-as-variable",
    "blind-judge",
    "dead-filter-term",
    "deprecated-model",
    "double-scoring",
    "foreign-placeholder",
    "global-name",
    "hyphenated-name",
    "not-an-attribute",
    "padded-label",
    "shared-name",
    "unknown-model",
    "unmapped-variable",
    "unusable-params",
  ]);
  const prompts = Object.values(filesOf(join(folder, "prompts")));
  const stored = workspace.studio
    .scorers()
    .map(({ latest_version }) => latest_version.config.prompt_template);
  expect(prompts).toContain(stored.find((prompt) => prompt.trim() === AWKWARD_PROMPT.trim()));

  if (language === "typescript") linkPackages(folder);
  await adopt(folder, workspace);
  const ids = [
    ...workspace.studio.scorers().map(({ slug }) => slug),
    ...workspace.studio.liveEvals().map(({ id }) => id),
  ];
  expect(managed(folder, stateFile).sort()).toEqual(ids.sort());
});
