// Needs `npm ci --prefix tools`.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../../src/engine/plugin/identity";
import { linkPackages } from "../constructs/support";
import { filesIn, generated, sh } from "../package/support";
import { envFor, tempFolder } from "../support/cli";
import { ENGINE, newStack } from "../support/stack";

test("src/constructs/generated is what `npm run generate:bindings` writes", async () => {
  expect(filesIn(join(packageRoot(), "src/constructs/generated"))).toEqual(await generated("bindings"));
});

test("cdktf-cli diffs and deploys the example with no set-up", async () => {
  const { workspace } = await newStack();
  const folder = tempFolder();
  for (const path of ["cdktf.json", "examples/cdktf"]) {
    cpSync(join(packageRoot(), path), join(folder, path), { recursive: true });
  }
  linkPackages(folder);
  const cdktf = (command: string) =>
    sh(folder, `"$CDKTF" ${command} --no-color`, {
      ...envFor(workspace),
      CDKTF: join(packageRoot(), "tools/node_modules/.bin/cdktf"),
      CDKTF_HOME: join(folder, ".cdktf"),
      TERRAFORM_BINARY_NAME: ENGINE,
      DISABLE_VERSION_CHECK: "1",
    });

  expect(await cdktf("diff")).toContain("5 to add");
  expect(workspace.writes()).toEqual([]);
  expect(await cdktf("deploy --auto-approve")).toMatch(/accuracy_results = judge:/);
  expect(workspace.writes()).toHaveLength(5);
  expect(await cdktf("diff")).toContain("No changes.");
});
