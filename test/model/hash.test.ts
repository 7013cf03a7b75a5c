import fc from "fast-check";
import { createHash } from "node:crypto";
import { cleanConfig, configHash } from "../../src/model/scorer/hash";
import { CONFIG } from "../support/hcl";

const withPrompt = (prompt_template: string) => configHash({ ...CONFIG, prompt_template });
const prompts = fc
  .array(fc.string({ unit: "grapheme" }).filter((line) => !/[\r\uFEFF]/.test(line)))
  .map((lines) => `a${lines.join("\n")}`);

test("is the SHA-256 of the documented JSON", () => {
  const json =
    '{"model":"m","output_spec":{"max":5,"min":1,"type":"numeric"},"params":{"temperature":0},"prompt_template":"Hi"}';
  const output_spec = { type: "numeric" as const, min: 1, max: 5 };
  const hash = configHash({
    model: "m",
    prompt_template: " Hi\n",
    output_spec,
    params: { temperature: 0, top_p: null },
  });
  expect(hash).toBe(createHash("sha256").update(json).digest("hex"));
});

test("absent, null, empty and all-null params are one", () => {
  const hashes = [undefined, null, {}, { top_p: null }].map((params) => configHash({ ...CONFIG, params }));
  expect(new Set(hashes).size).toBe(1);
});

test("no way of saving a prompt changes it", () => {
  const property = fc.property(prompts, (prompt) => {
    const saved = `\uFEFF${prompt.normalize("NFD").replaceAll("\n", "\r\n")}\r\n`;
    expect(withPrompt(saved)).toBe(withPrompt(prompt));
  });
  fc.assert(property, { seed: 1 });
});

test("any edit inside a prompt changes it, and what we send hashes as what was written", () => {
  const property = fc.property(prompts, (prompt) => {
    expect(withPrompt(`${prompt} z`)).not.toBe(withPrompt(`${prompt}  z`));
    expect(configHash(cleanConfig({ ...CONFIG, prompt_template: prompt }))).toBe(withPrompt(prompt));
  });
  fc.assert(property, { seed: 1 });
});
