import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { runningVersions } from "../../support/hcl";
import { actionsOf, appProject, newWorkspace } from "../../support/project";

/** "a-user" sorts before the stack that it depends on. */
const linked = (prompt: string) => `
  const user = stack("a-user");
  watch(user, "bot", judge(stack("judges"), "tone", "${prompt} {{ transcript }}"));`;

describe("an app of several stacks", () => {
  test("is applied in dependency order, and a dependent stack is planned again", async () => {
    const project = await appProject(linked("One"));
    const first = await project.plan();
    expect(first.diagnostics).toEqual([]);
    expect(first.stacks).toMatchObject([
      { name: "judges", second_plan: [] },
      {
        name: "a-user",
        second_plan: [expect.stringContaining("judges"), expect.stringContaining("cannot be planned")],
      },
    ]);
    await project.apply();
    expect(project.workspace.studio.liveEvals()).toHaveLength(1);
    expect(existsSync(join(project.folder, "terraform.judges.tfstate"))).toBe(true);

    // Under a digest, only what was reviewed is applied.
    project.writeApp(linked("Two"));
    const { stderr, code } = await project.run(`apply --expect ${(await project.plan()).digest}`);
    expect({ code, stderr }).toEqual({
      code: 0,
      stderr: expect.stringContaining("second plan is needed for a-user"),
    });
    expect(Object.values(runningVersions(project.workspace, "bot"))).toEqual([1]);
    expect(actionsOf(await project.plan())).toEqual({ "evalform_live_eval.bot": ["re-pin"] });

    const destroyed = await project.ok("destroy --auto-approve");
    expect(destroyed).toMatch(/Applied to a-user: 1 delete[^]*Applied to judges: 1 forget/);
  });

  test("on a terminal, the second plan is asked about too", async () => {
    const project = await appProject(linked("One"));
    const { stderr, code } = await project.answering("apply", ["yes", "no"]);
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(/changes too\?.*Cancelled/) });
    expect(project.workspace.writes().map(({ path }) => path)).toEqual(["/v1/observability/scorers"]);
  });

  test("under --local, cross-stack references read the other stack's local state", async () => {
    const project = await appProject(`${linked("One")}
      for (const it of app.node.children) new HttpBackend(it, { address: process.env.MISTRAL_SERVER_URL });`);
    expect(await project.ok("apply --local --auto-approve")).toMatch(
      /Applied to judges[^]*Applied to a-user: 1 create/,
    );
    expect(await project.ok("validate --strict")).toMatch(/^Left to plan:[^]*^Valid\./m);
    expect(project.workspace.requests).toEqual([]);
  });

  test("a data source may name a scorer that another stack is about to create", async () => {
    const project = await appProject(`
      judge(stack("judges"), "tone");
      const user = stack("user");
      watch(user, "bot", Scorer.fromName(user, "theirs", "tone"));`);
    expect(await project.apply()).toMatch(/reads the scorer tone[^]*Applied to user: 1 create/);
  });

  test("a variable goes to the stacks that declare it, and a saved plan applies in a fresh checkout", async () => {
    const project = await appProject(`
      const one = stack("one");
      const name = new TerraformVariable(one, "name", {}).stringValue;
      new Scorer(one, "a", { name, prompt: "{{ transcript }}", model: "mistral-small-latest", output: Output.boolean() });
      judge(stack("two"), "b");`);
    await project.ok("plan --var name=given --out saved");
    rmSync(join(project.folder, "cdktf.out"), { recursive: true });
    await project.ok("apply saved");
    expect(project.workspace.studio.scorers().map(({ name }) => name)).toEqual(["given", "b"]);
    expect((await project.run("plan --var name=given --var nmae=x")).stderr).toContain("nmae");
  });

  test("each stack has its own workspace and digest, and cdktf.json's output and context hold", async () => {
    const other = await newWorkspace({ workspace: { name: "Other" } });
    const project = await appProject(
      `judge(stack("one"), app.node.tryGetContext("judge"));
       const two = stack("two", { serverUrl: "${other.url}" });
       Annotations.of(judge(two, "b")).addWarning("Mind this.");`,
      { output: "build/out", context: { judge: "named" } },
    );
    const both = await project.plan();
    expect(both.changes.map(({ name }) => name)).toEqual(["named", "b"]);
    expect(both.stacks.map(({ workspaces }) => workspaces.map(({ name }) => name))).toEqual([
      ["Local workspace"],
      ["Other"],
    ]);
    expect(both.diagnostics).toMatchObject([{ stack: "two", severity: "warning", detail: "Mind this." }]);
    expect(existsSync(join(project.folder, "build/out/manifest.json"))).toBe(true);

    await project.ok(`apply two --expect ${both.stacks[1].digest}`);
    expect([project.workspace.writes().length, other.writes().length]).toEqual([0, 1]);
    expect((await project.run("plan tow")).stderr).toContain('Did you mean "two"?');
  });
});
