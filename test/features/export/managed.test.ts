// Exports into a folder that manages some of the workspace already.
import { writeFiles, PROVIDER_HCL } from "../../support/cli";
import { scorer, studioLiveEval, studioScorer } from "../../support/hcl";
import { appProject, hclProject, type Project } from "../../support/project";
import { adopt, filesOf, read } from "./support";
import { transform } from "sucrase";

const slugOf = ({ workspace }: Project, name: string) =>
  workspace.studio.scorers().find((it) => it.name === name).slug;

function watchInStudio(project: Project, name: string, ...scorers: string[]) {
  studioLiveEval(project.workspace, name, ...scorers.map((it) => slugOf(project, it)));
  project.workspace.clearLog();
}

test("scorers whose names the code computes are not repeated, and are attached as they are", async () => {
  const project = await hclProject(
    'variable "env" { default = "prod" }\nlocals { names = toset(["A", "B"]) }',
    scorer("each", { for_each: "local.names", name: '"${each.key} ${var.env}"' }),
    scorer("renamed"),
    'module "j" {\nsource = "./j"\nfor_each = toset(["M"])\nname = each.key\n}',
  );
  writeFiles(project.folder, {
    "j/main.tf": `${PROVIDER_HCL}variable "name" {}
${scorer("given", { name: "var.name" })}
${scorer("kept", { name: '"Kept ${var.name}"' })}
output "judges" { value = [evalform_scorer.given] }`,
  });
  await project.apply();
  project.workspace.studio.editScorer(slugOf(project, "renamed"), { name: "In Studio" });
  studioScorer(project.workspace, "New");
  watchInStudio(project, "Bot", "B prod", "M", "In Studio", "New");
  watchInStudio(project, "Other", "Kept M");

  const report = await project.ok("export");
  expect(report).toContain("Exported 1 scorer and 1 live eval.");
  expect(report).toMatch(/"Other".*module\.j\["M"\]\.evalform_scorer\.kept\. Give its ref as an output/);
  expect(report).not.toContain("would create");
  expect(read(project.folder, "live-evals.tf").match(/(?<=scorer = )\S+/g)).toEqual([
    'evalform_scorer.each["B"].ref',
    'module.j["M"].judges[0].ref',
    "evalform_scorer.new.ref",
    "evalform_scorer.renamed.ref",
  ]);
  expect(read(project.folder, "scorers.tf")).not.toContain("data ");
  project.workspace.studio.editScorer(slugOf(project, "In Studio"), { name: "renamed" });
  await adopt(project.folder, project.workspace);
});

test("names from a variable with no value come from the state, or else nothing is written", async () => {
  const project = await hclProject(
    'variable "names" { type = set(string) }',
    scorer("each", { for_each: "var.names", name: "each.key" }),
  );
  const before = filesOf(project.folder);
  expect((await project.run("export")).stderr).toMatch(/cannot tell what this folder manages[^]*--var/);
  expect(filesOf(project.folder)).toEqual(before);

  await project.ok('apply --auto-approve --var names=["A"]');
  watchInStudio(project, "Bot", "A");
  expect(await project.ok("export")).toContain("Exported 0 scorers and 1 live eval.");
  expect(read(project.folder, "live-evals.tf")).toContain('evalform_scorer.each["A"].ref');
});

test("scorers that an app makes in a loop are attached as its own constructs", async () => {
  const body = 'const evals = stack("evals"); for (const name of ["a", "b"]) judge(evals, name);';
  const project = await appProject(body);
  await project.apply();
  watchInStudio(project, "Bot", "b");

  expect(await project.ok("export")).toContain("Exported 0 scorers and 1 live eval.");
  const exported = read(project.folder, "exported.ts");
  expect(exported).not.toContain("fromSlug");
  writeFiles(project.folder, {
    "added.js": transform(exported, { transforms: ["typescript", "imports"] }).code,
  });
  project.writeApp(`${body} require("./added").addExported(evals);`);
  await adopt(project.folder, project.workspace);
});
