// The provider's executable, as a registry or a mirror serves it.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { hostTarget } from "../scripts/release/runtime";
import { packageRoot } from "../src/engine/plugin/identity";

let isBuilt = false;

/** The option of `init` that installs it. The first call builds it. */
export function executableMirror(): string {
  if (!isBuilt) execFileSync("npm", ["run", "release", "--", "--target", hostTarget()], { stdio: "pipe" });
  isBuilt = true;
  return `-plugin-dir=${join(packageRoot(), "release", "mirror")}`;
}
