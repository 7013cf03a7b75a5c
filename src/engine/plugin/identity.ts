// How the engine, the constructs and the CLI name and find the provider.
import { basename, join } from "node:path";
import { version } from "../../../package.json";

export const PROVIDER_NAME = "evalform";
/** The default. Three parts, because each engine would add a different host to two. */
export const PROVIDER_SOURCE = "terraform.local/evalform/evalform";
export const VERSION: string = version;
/** The name under which the engines look for the program, be it the script or an executable. */
export const PROGRAM_NAME = `terraform-provider-${PROVIDER_NAME}_v${VERSION}`;

/** Every bundle lies two folders below the package's root, and this file, as tests load it, three. */
export function packageRoot(): string {
  return join(__dirname, "..", "..", basename(__dirname) === "plugin" ? ".." : "");
}

export function providerBundle(): string {
  return join(packageRoot(), "dist", "provider", "main.js");
}

/** Written by a release: see `ReleaseHashes`. */
export function releaseHashesFile(): string {
  return join(packageRoot(), "dist", "provider", "release.json");
}
