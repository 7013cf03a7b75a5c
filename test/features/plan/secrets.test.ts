// test/ci/secrets.test.ts goes through every command, with more plantings.
import fc from "fast-check";
import { hclProject } from "../../support/project";
import { attach, liveEval, prompted } from "../../support/hcl";
import { plantedStack, plantings } from "../../support/secrets";

test("a secret shows in no finding and no change, whatever made it sensitive", async () => {
  const world = await plantedStack(fc.sample(plantings, { seed: 1, numRuns: 1 })[0]);
  world.write("broken", 1);
  await world.quoting("plan --format json", 1);
  world.write("sound", 1);
  await world.quoting("apply --auto-approve", 0);
  await world.quoting("plan --format markdown", 0);
  world.checkLog();
});

test("a failed plan quotes what is not sensitive, also beside what is", async () => {
  const project = await hclProject(
    prompted("tone", "{{ transcript }}\nPolicy: {{ polcy }}", { description: 'sensitive("service")' }),
    liveEval("Refunds", [attach("tone")], {
      selectors: `[{ filter = "service_name = 'a'" }, { filter = sensitive("x =") }]`,
    }),
  );
  const { code, stdout, stderr } = await project.run("validate");
  expect(code).toBe(1);
  for (const part of [
    'Live eval "Refunds": variable "polcy" of scorer "tone" has no mapping',
    "2 | Policy: {{ polcy }}\n",
    "Write service.name.",
    'Live eval "Refunds": the filter is not valid.',
  ])
    expect(stdout + stderr).toContain(part);
  expect(stdout + stderr).not.toContain("x =");
});
