import fc from "fast-check";
import { labelOf, uniqueNames } from "../../../src/features/export/names";
import { nameMatcher } from "../../../src/model/names";
import { linkPackages } from "../../constructs/support";
import { tempFolder } from "../../support/cli";
import { CONFIG } from "../../support/hcl";
import { adopt, evalform, newWorkspace } from "./support";

const awkward = fc.string({ unit: fc.constantFrom(..."$$%%{{}~\\\"'`#/*\n\t\f\u2028-1 é😀"), maxLength: 12 });

test.each(["hcl", "typescript"])("any text arrives unchanged through %s", async (language) => {
  const workspace = await newWorkspace();
  const labels = [...new Set(fc.sample(awkward, { seed: 1, numRuns: 1500 }))].filter((label) => label.trim());
  workspace.studio.createScorer({
    name: "Text",
    config: { ...CONFIG, output_spec: { type: "categorical", labels } },
  });
  const folder = tempFolder();
  expect(await evalform(folder, workspace, "export", "--language", language)).toContain("Exported 1 scorer");
  linkPackages(folder);
  await adopt(folder, workspace);
});

test("any names give distinct, plain labels", () => {
  const names = fc.array(
    fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("a", "A", "a 2", "a_2_2", "2")),
  );
  const property = fc.property(names, (all) => {
    const unique = uniqueNames((label) => label === "a_3");
    const labels = all.map((name) => unique(labelOf(name, "scorer")));
    expect(new Set([...labels, "a_3"]).size).toBe(all.length + 1);
    for (const label of labels) expect(label).toMatch(/^[a-z][a-z\d]*(_[a-z\d]+)*$/);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  ["refund", ["Refund bot", "No refunds (EU)"]],
  ["refund*", ["Refund bot"]],
  ["*(eu)", ["No refunds (EU)"]],
  ["t.ne", []],
])("the pattern %s", (pattern, expected) => {
  expect(["Refund bot", "No refunds (EU)", "Tone"].filter(nameMatcher([pattern]))).toEqual(expected);
});
