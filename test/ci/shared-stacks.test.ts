// The stacks of one app that find each other's objects through data sources.
import { studioScorer } from "../support/hcl";
import { appProject } from "../support/project";

test("what one stack marks as sensitive stays hidden in the others", async () => {
  const app = (word) => `
    const { Fn } = require("cdktf");
    const tone = judge(stack("central"), "tone", Fn.sensitive("${word} {{ transcript }}"));
    const team = stack("team");
    new LiveEval(team, "l", { name: Fn.sensitive("Covert"), filter: "a.b = 'c'", scorers: [Scorer.fromName(team, "t", "tone")] });`;
  const project = await appProject(app("hunter1"));
  studioScorer(project.workspace, "tone", { prompt_template: "hunter1 {{ transcript }}" });
  project.writeApp(`${app("hunter1")} tone.importFrom("tone");`);
  await project.apply();

  project.writeApp(app("hunter2"));
  const output = await project.apply();
  expect(output).toMatch(/used elsewhere +\(sensitive\), on v1.*Planned again.*the scorer is sensitive/s);
  expect(output).not.toMatch(/hunter|Covert/);
});

test("a stack that reads a live eval waits for the one that creates or re-pins it", async () => {
  const app = (prompt) => `
    const { TerraformOutput } = require("cdktf");
    const [team, web] = [stack("team"), stack("web")];
    watch(team, "chat", judge(team, "tone", "${prompt} {{ transcript }}"));
    const pin = LiveEval.fromName(web, "chat", "chat").pin(Scorer.fromName(web, "tone", "tone"));
    new TerraformOutput(web, "panel", { value: pin.evaluationName + " v" + pin.scorerVersion });`;
  const project = await appProject(app("Old"));
  expect(await project.ok("validate")).toContain("Valid");
  for (const [index, prompt] of ["Old", "New"].entries()) {
    project.writeApp(app(prompt));
    const output = await project.apply();
    const [{ slug }] = project.workspace.studio.liveEvals()[0].pipeline_configs;
    expect(output).toContain(
      "data.evalform_live_eval.chat reads the live eval chat, which this run changes.",
    );
    expect(output).toContain(`panel = "judge:${slug} v${index + 1}"`);
  }
});
