import { readFileSync } from "node:fs";
import { compile } from "../../../scripts/release/executable";
import { hostTarget } from "../../../scripts/release/runtime";
import { sha256 } from "../../../src/engine/plugin/hashes";
import { providerBundle } from "../../../src/engine/plugin/identity";
import { tempFolder } from "../../support/cli";

test("the executable is the same wherever it is built, so a lock file accepts a rebuild", () => {
  const build = () => sha256(compile(readFileSync(providerBundle()), hostTarget(), tempFolder()));
  expect(build()).toBe(build());
});
