import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { packageRoot, VERSION } from "../../../src/engine/plugin/identity";
import { sh } from "../../package/support";

const read = (path: string) => readFileSync(join(packageRoot(), path), "utf8");
const PATH = ".github/workflows/release.yml";

test("the release workflow passes actionlint, and uses the commits that init pins", async () => {
  await sh(packageRoot(), `actionlint ${PATH}`);
  for (const [action] of read(PATH).matchAll(/(?<=uses: ).*/g))
    expect(read("src/features/init/pins.ts")).toContain(action);
});

test("a tag that is not the package's version releases nothing", async () => {
  const { run } = parse(read(PATH)).jobs.release.steps.find((step) => step.name === "Check the tag");
  await sh(packageRoot(), run, { GITHUB_REF_NAME: `v${VERSION}` });
  await expect(sh(packageRoot(), run, { GITHUB_REF_NAME: "v0.0.0" })).rejects.toThrow(
    /^The tag is v0\.0\.0/m,
  );
});
