// What a user is told to do after `init` or `export`.
import { readIfThere } from "../../engine/plugin/files";
import type { Manifest } from "./manifest";
import { IGNORED } from "./project";

/** Plain `npx` would fetch a package of this name from the registry if ours were not installed. */
export const RUN = "npx --no-install evalform";

export function installCommand(manifest: Manifest | null, packages: Record<string, string>): string[] {
  if (!manifest) return ["npm install"];
  const missing = Object.entries(packages)
    .filter(([name]) => name === "evalform" || !manifest.packages[name])
    .map(([name, source]) => `"${name}@${source}"`);
  return missing.length > 0 ? [`npm install --save-dev ${missing.join(" ")}`] : [];
}

function notIgnored(): string[] {
  const bare = (line: string): string => line.trim().replace(/^(\*\*)?\/|\/$/g, "");
  const lines = readIfThere(".gitignore").split("\n").map(bare);
  return IGNORED.filter((pattern) => !lines.includes(bare(pattern)));
}

export const indented = (lines: string[]): string => lines.map((line) => `\n     ${line}`).join("");

/** A numbered list: what the folder still needs, then `later`. */
export function stepsAfter(install: string[], later: (string | false)[]): string {
  const ignore = notIgnored();
  const steps = [
    ignore.length > 0 && `Add these lines to .gitignore, so that no state is committed:${indented(ignore)}`,
    install.length > 0 && `Install the packages:${indented(install)}`,
    ...later,
  ];
  return steps
    .filter(Boolean)
    .map((step, index) => `${index + 1}. ${step}`)
    .join("\n");
}
