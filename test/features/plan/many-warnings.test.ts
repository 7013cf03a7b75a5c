// Past the tenth of a code, warnings reach the CLI without the engine, which would parse the file again for each.
import { scorer } from "../../support/hcl";
import { hclProject } from "../../support/project";

const OLD = "open-mistral-7b";
const deprecated = (name: string, count: number, model = `"${OLD}"`) =>
  scorer(name, { count: String(count), name: `"${name} \${count.index}"`, model });
const addresses = (name: string, count: number) =>
  Array.from({ length: count }, (_, index) => `evalform_scorer.${name}[${index}]`);

test("each keeps its address, and its sensitive values to itself, before and after the apply", async () => {
  const project = await hclProject(deprecated("open", 12), deprecated("secret", 12, `sensitive("${OLD}")`));
  const expectAll = async () => {
    const { diagnostics } = await project.plan();
    expect(diagnostics.map(({ address }) => address)).toEqual([
      ...addresses("open", 12),
      ...addresses("secret", 12),
    ]);
    for (const { code, address, message, source } of diagnostics)
      expect([code, source, message.includes(OLD)]).toEqual([
        "deprecated-model",
        null,
        address.includes("open"),
      ]);
  };
  await expectAll();
  expect((await project.apply()).split("Digest:")[1]).not.toContain("deprecated");
  await expectAll();
});

test("a few keep their lines too", async () => {
  const { diagnostics } = await (await hclProject(deprecated("open", 10))).plan();
  expect(diagnostics.map(({ source }) => source.text)).toEqual(Array(10).fill(expect.stringContaining(OLD)));
});
