import { App, TerraformStack } from "cdktf";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { EvalformProvider, type EvalformProviderProps } from "../../src";
import { PROGRAM_NAME } from "../../src/engine/plugin/identity";
import { tempFolder } from "../support/cli";
import { newStack } from "../support/stack";
import { addScorer, addStack, engineIn, synth } from "./support";

const source = "registry.invalid/acme/evalform";

function synthWith(outdir: string, ...providers: EvalformProviderProps[]): string {
  const app = new App({ outdir });
  const stack = new TerraformStack(app, "main");
  providers.forEach((props, index) => new EvalformProvider(stack, `p${index}`, props));
  addScorer(stack, "tone");
  app.synth();
  return outdir;
}

test("a stack under another source runs after a plain init, whichever of its providers names it", async () => {
  const outdir = synthWith(tempFolder(), { source }, { alias: "second" });
  const engine = await engineIn(outdir, (await newStack()).workspace);
  expect((await engine.run("providers", "schema", "-json", "-no-color")).output).toContain(source);
});

test("with installScript off, the engine is left to fetch the provider", () => {
  const outdir = synthWith(synthWith(tempFolder(), { source }), { source, installScript: false });
  expect(existsSync(join(outdir, "stacks/main/terraform.d/plugins", source))).toBe(false);
  expect(readFileSync(join(outdir, "stacks/main/.terraform.lock.hcl"), "utf8")).not.toContain(source);
  expect(readFileSync(join(outdir, "stacks/main/cdk.tf.json"), "utf8")).toContain(source);
});

test.each([
  [[{ source: "acme/other" }], /main\/p0.*HOST\/NAMESPACE\/evalform/s],
  [[{ source }, { source: "acme/evalform", alias: "second" }], /must agree on "source"/],
])("the providers %j are refused", (providers, message) => {
  expect(() => synthWith(tempFolder(), ...providers)).toThrow(message);
});

test("the stacks of an app share one copy of the script", () => {
  const { outdir } = synth((_, app) => ["b", "c"].map((name) => addStack(app, name)));
  const paths = readdirSync(outdir, { recursive: true }).filter((path) => path.endsWith(PROGRAM_NAME));
  expect(paths).toHaveLength(6);
  expect(new Set(paths.map((path) => statSync(join(outdir, path)).ino)).size).toBe(1);
});
