// The project's package.json, and where it gets evalform from. No registry serves evalform, so a version
// range would fetch whatever a stranger publishes under the name.
import { existsSync, readFileSync } from "node:fs";
import { relative } from "node:path";
import { files } from "../../../package.json";
import { cleanText } from "../../model/text";
import { packageRoot, VERSION } from "../../engine/plugin/identity";

export const VENDORED = `vendor/evalform-${VERSION}.tgz`;

export interface Manifest {
  esModules: boolean;
  /** Where each dependency comes from. */
  packages: Record<string, string | undefined>;
}

/** Null where the folder has no package.json. */
export function readManifest(): Manifest | null {
  if (!existsSync("package.json")) return null;
  try {
    const { type, dependencies, devDependencies } = JSON.parse(
      cleanText(readFileSync("package.json", "utf8")),
    );
    return { esModules: type === "module", packages: { ...dependencies, ...devDependencies } };
  } catch (error) {
    throw new Error(`package.json could not be read: ${(error as Error).message}`);
  }
}

/** As npm spells them. What comes from Git must be built by its install script, and CI runs none. */
const GIT_SOURCE = /^(git[+:@]|(github|gitlab|bitbucket|gist):|\w[\w.-]*\/[\w.-]+(?<!\.tgz)(#|$))|\.git(#|$)/;

/** Whether `npm ci --ignore-scripts` gets a working copy from this source, in a clone of this folder. */
export function travels(source: string | undefined): boolean {
  if (source === undefined || GIT_SOURCE.test(source) || /^(file:)?~\//.test(source)) return false;
  const path = /^(?:file:|(?=[./]))(.*)/.exec(source)?.[1];
  return path === undefined || !relative(".", path).startsWith("..");
}

/** The workflows that this release writes need its own action, so an earlier `init`'s tarball will not do. */
export function isOtherRelease(source: string | undefined): boolean {
  const vendored = /vendor\/evalform-[^/]+\.tgz$/.exec(source ?? "")?.[0];
  return vendored !== undefined && vendored !== VENDORED;
}

/** The copy of evalform that is running, as a tarball for npm. */
export async function packSelf(): Promise<Buffer> {
  const { create } = await import("tar");
  const options = { cwd: packageRoot(), prefix: "package", gzip: true, portable: true, noMtime: true };
  return create(options, ["package.json", "LICENSE", ...files]).concat();
}
