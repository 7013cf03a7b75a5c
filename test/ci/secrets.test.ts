// EVALFORM_PLANTINGS sets the number of runs, and EVALFORM_SEED their seed.
import fc from "fast-check";
import { plantedStack, plantings } from "../support/secrets";

const RUNS = Number(process.env.EVALFORM_PLANTINGS ?? 2);
const SPANS = "--spans spans.jsonl";

test(
  "a secret is in no output of any command, with and without findings and changes",
  async () => {
    const property = fc.asyncProperty(plantings, async (planted) => {
      const world = await plantedStack(planted);
      world.write("broken", 1);
      await world.quoting("validate", 1);
      await world.comment(1);
      expect(await world.engine("plan -json", 1)).toContain("Values are left out");

      world.write("sound", 1);
      await world.quoting("validate --format json", 0);
      await world.echoing(async (env) => {
        // The server's words are shown of the scorers that have no secret.
        expect(await world.cli("apply --auto-approve", 1, env)).toContain("Echo");
        expect(await world.engine("apply -json -auto-approve", 1, env)).toContain("answered 422");
      });
      await world.quoting("apply --auto-approve", 0);
      expect(await world.quoting("plan", 0)).toContain("No changes");

      world.write("sound", 2);
      await world.quoting(`plan --format json --test ${SPANS}`, 0);
      await world.comment(0);
      await world.cli(`preview --judge ${SPANS}`, 0);
      await world.cli("test", 0);
      await world.engine("plan -no-color", 0);

      world.drift();
      await world.quoting("plan --engine-json policy.json", 0);
      world.checkFile("policy.json");
      world.write("broken", 2);
      await world.quoting("plan --format json", 1);

      world.write("sound", 1);
      await world.cli("export", 0);
      await world.cli("destroy --auto-approve", 0);
      world.checkLog();
    });
    // Shrinking would take minutes, and the failure names the line that leaked.
    await fc.assert(property, {
      numRuns: RUNS,
      seed: Number(process.env.EVALFORM_SEED ?? 2),
      endOnFailure: true,
    });
  },
  RUNS * 400_000,
);
