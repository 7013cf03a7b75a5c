// What an app wrote for one stack, as far as we read it.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

export const STACK_FILE = "cdk.tf.json";

export interface Synthesized {
  variable?: object;
  import?: { to?: string; id?: string }[];
  terraform?: { backend?: { local?: { path?: string; workspace_dir?: string } } };
}

/** Empty for a folder of HCL. */
export function synthesizedIn(dir: string): Synthesized {
  const file = join(dir, STACK_FILE);
  return existsSync(file) ? (JSON.parse(readFileSync(file, "utf8")) as Synthesized) : {};
}
