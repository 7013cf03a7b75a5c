import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../src/engine/plugin/identity";
import { codeBlocks, linkPackages } from "../constructs/support";
import { runCli, tempFolder } from "../support/cli";

const example = (path) => readFileSync(join(packageRoot(), "examples", path), "utf8");
const APPLY = ["apply", "--local", "--auto-approve"];

test("the README's app applies with no warning", async () => {
  const folder = tempFolder({
    "main.ts": codeBlocks("../README.md", "ts")[0],
    "prompts/tone.j2": example("cdktf/prompts/tone.j2"),
    "cdktf.json": JSON.stringify({ app: "node --require sucrase/register/ts main.ts" }),
  });
  linkPackages(folder);
  const { code, stdout } = await runCli(folder, APPLY);
  expect(code).toBe(0);
  expect(stdout).toContain("Help desk: create");
  expect(stdout).not.toContain("Warning");
});

test("the README's comment is what the product prints", async () => {
  const folder = tempFolder({ "main.tf": example("hcl/main.tf") });
  cpSync(join(packageRoot(), "examples/hcl/prompts"), join(folder, "prompts"), { recursive: true });
  expect(await runCli(folder, APPLY)).toMatchObject({ code: 0 });
  writeFileSync(
    join(folder, "prompts/tone.j2"),
    example("hcl/prompts/tone.j2").replace("dismisses the customer", "$&, or is sarcastic"),
  );
  const { stdout } = await runCli(folder, ["plan", "--local", "--format", "markdown"]);

  const quoted = readFileSync(join(packageRoot(), "README.md"), "utf8").match(/^>.*\n/gm);
  // The digest covers slugs, which each workspace makes up.
  const withoutDigest = (text) => text.replace(/[0-9a-f]{64}/, "");
  expect(withoutDigest(quoted.map((line) => line.replace(/^> ?/, "")).join(""))).toBe(withoutDigest(stdout));
});
