import { checkClaims } from "../../../src/features/plan/claims";
import { scorer } from "../../support/hcl";
import { hclProject } from "../../support/project";

test("one name under two aliases of a workspace is refused before any write", async () => {
  const project = await hclProject(
    'provider "evalform" { alias = "other" }',
    scorer("a"),
    scorer("b", { name: '"a"', provider: "evalform.other" }),
  );
  const refusal = { code: 1, stderr: expect.stringMatching(/claimed-twice.*scorer\.b.*scorer\.a/) };
  expect(await project.run("apply --auto-approve")).toMatchObject(refusal);
  expect(project.workspace.writes()).toEqual([]);

  expect(await project.ok("plan --local")).toMatch(/Warning \[claimed-twice[^]*--target/);
  expect(await project.run("apply --local --auto-approve")).toMatchObject(refusal);
});

const wants = (type, name, workspace_id = "w", old = undefined) => ({
  address: `evalform_${type}.x`,
  mode: "managed",
  type: `evalform_${type}`,
  change: { before: old ? { name: old } : null, after: { name, workspace_id } },
});

test.each([
  ["one scorer name", wants("scorer", "A"), wants("scorer", "A"), true],
  ["live eval names that differ in case", wants("live_eval", "A"), wants("live_eval", "a"), true],
  ["a rename onto a new name", wants("scorer", "A"), wants("scorer", "A", "w", "B"), true],
  ["one name in two workspaces", wants("scorer", "A"), wants("scorer", "A", "v"), false],
  ["one name for two kinds", wants("scorer", "a"), wants("live_eval", "a"), false],
  ["a name that both have already", wants("scorer", "A", "w", "A"), wants("scorer", "A", "w", "A"), false],
  ["unknown names", wants("scorer", undefined), wants("scorer", undefined), false],
])("two stacks with %s", (_, first, second, refused) => {
  const plans = [first, second].map((it, index) => ({
    json: { resource_changes: [it] },
    report: { name: `s${index}`, digest: "d", diagnostics: [] },
  }));
  checkClaims(plans, { local: false, applying: false });
  expect(plans[1].report).toMatchObject(
    refused
      ? { digest: null, diagnostics: [{ message: expect.stringContaining("of the stack s0") }] }
      : { digest: "d", diagnostics: [] },
  );
});
