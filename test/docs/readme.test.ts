import { spawn } from "node:child_process";
import { once } from "node:events";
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

test("the README's review is an excerpt of what the product prints", async () => {
  const judge = spawn(process.execPath, [join(packageRoot(), "examples/stand-in-judge.mjs")]);
  try {
    const [url] = await once(judge.stdout, "data");
    const folder = tempFolder({ "main.tf": example("hcl/main.tf") });
    for (const part of ["prompts", "cases"])
      cpSync(join(packageRoot(), "examples/hcl", part), join(folder, part), { recursive: true });
    expect(await runCli(folder, APPLY)).toMatchObject({ code: 0 });
    writeFileSync(
      join(folder, "prompts/tone.j2"),
      example("hcl/prompts/tone.j2").replace("blames, mocks or dismisses", "dismisses"),
    );
    const { code, stdout, stderr } = await runCli(
      folder,
      ["plan", "--local", "--test", "--format", "markdown"],
      {
        EVALFORM_JUDGE_URL: String(url).trim(),
        EVALFORM_JUDGE_MODEL: "rule-based-stand-in",
      },
    );

    const quoted = readFileSync(join(packageRoot(), "README.md"), "utf8")
      .match(/^> .+/gm)
      .map((line) => line.slice(2));
    expect(code).toBe(1);
    expect(stderr).toMatch(/judge tests did not pass.*\n$/);
    expect(stdout.split("\n")).toEqual(expect.arrayContaining(quoted));
  } finally {
    judge.kill();
  }
});
