// One root module, and how a folder shows that it holds any.
import type { Diagnostic } from "./diagnostic";

export interface Stack {
  /** Null for a folder of HCL. */
  name: string | null;
  /** Where its configuration lies. */
  dir: string;
  /** The stacks that are applied before it. */
  dependencies: string[];
  /** What the app said about it during synth. */
  diagnostics: Diagnostic[];
}

export const APP_FILE = "cdktf.json";

export function isConfigFile(name: string): boolean {
  return /^[^.#].*\.(tf|tofu)(\.json)?$/.test(name);
}
