// How the engine, the constructs and the CLI name and find the provider.
import { basename, join } from "node:path";
import { version } from "../../../package.json";

export const PROVIDER_NAME = "evalform";
/** Three parts, because each engine would add a different host to two. */
export const PROVIDER_SOURCE = "terraform.local/evalform/evalform";
export const VERSION: string = version;

/** Every bundle lies two folders below the package's root, and this file, as tests load it, three. */
export function packageRoot(): string {
  return join(__dirname, "..", "..", basename(__dirname) === "plugin" ? ".." : "");
}

export function providerBundle(): string {
  return join(packageRoot(), "dist", "provider", "main.js");
}
