// How the engine, the constructs and the CLI name and find the provider.
import { join } from "node:path";
import { version } from "../../package.json";

export const PROVIDER_NAME = "evalform";
/** Three parts, because each engine would add a different host to two. */
export const PROVIDER_SOURCE = "terraform.local/evalform/evalform";
export const VERSION: string = version;

/** This file and every bundle that holds it lie two folders below the package's root. */
export function packageRoot(): string {
  return join(__dirname, "..", "..");
}

export function providerBundle(): string {
  return join(packageRoot(), "dist", "provider", "main.js");
}
