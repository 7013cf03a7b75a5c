// Apps that are synthesised in the test's process, and run by the plain engine.
import { App, LocalBackend, TerraformStack } from "cdktf";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { EvalformProvider, Output, Scorer, type ScorerProps } from "../../src";
import { packageRoot } from "../../src/engine/plugin/identity";
import type { Workspace } from "../../src/workspace";
import { tempFolder } from "../support/cli";
import { CONFIG } from "../support/hcl";
import { Stack } from "../support/stack";

export function addStack(app: App, name: string): TerraformStack {
  const stack = new TerraformStack(app, name);
  new LocalBackend(stack, { path: join(app.outdir, `${name}.tfstate`) });
  new EvalformProvider(stack, "mistral");
  return stack;
}

/** Gives the folder of the output, and the configuration of the stack "main". */
export function synth(define: (stack: TerraformStack, app: App) => unknown, outdir = tempFolder()) {
  const app = new App({ outdir });
  define(addStack(app, "main"), app);
  app.synth();
  return { outdir, config: JSON.parse(readFileSync(join(outdir, "stacks/main/cdk.tf.json"), "utf8")) };
}

/** Named like its id, with CONFIG. */
export function addScorer(stack: TerraformStack, id: string, props: Partial<ScorerProps> = {}): Scorer {
  const { model, prompt_template: prompt } = CONFIG;
  return new Scorer(stack, id, { name: id, model, prompt, output: Output.boolean(), ...props });
}

/** The engine in a synthesised stack's folder, which gets nothing but a plain `init`. */
export async function engineIn(outdir: string, workspace: Workspace, name = "main"): Promise<Stack> {
  const engine = Object.assign(new Stack(workspace), { folder: join(outdir, "stacks", name) });
  expect(await engine.run("init", "-lockfile=readonly")).toMatchObject({ code: 0 });
  return engine;
}

/** Gives a project the packages of this checkout, as if it had installed them. */
export function linkPackages(folder: string): void {
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(packageRoot(), join(folder, "node_modules", "evalform"));
  for (const name of ["cdktf", "cdktn", "constructs", "sucrase", "tsx"]) {
    symlinkSync(join(packageRoot(), "node_modules", name), join(folder, "node_modules", name));
  }
}

/** The fenced blocks of one language on a page of docs/. */
export function codeBlocks(page: string, language: string): string[] {
  const text = readFileSync(join(packageRoot(), "docs", page), "utf8");
  return [...text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\`$`, "gms"))].map(([, code]) => code);
}
