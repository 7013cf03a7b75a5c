// The provisioners of a configuration. The engine's plan leaves out their text and when they run, so they are read
// from the code.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import type { ConfigFile } from "./hcl/config-file";
import { addressOf, attribute, type Item } from "./hcl/syntax";
import { isConfigFile } from "./stack";

export interface Provisioner {
  /** Of a resource or a module, without instance keys. */
  owner: string;
  runsOn: ("create" | "delete")[];
  /** Its code, with its resource's `connection`. */
  code: string;
}

export interface Provisioning {
  provisioners: Provisioner[];
  /** The code through which values reach them: locals and module calls. */
  wiring: string[];
}

const codeOf = (file: ConfigFile, item: Item): string => file.textOf(item).replaceAll("\r\n", "\n").trim();

function provisionersOf(file: ConfigFile, block: Item, prefix: string): Provisioner[] {
  const from = block.words[0] === "removed" ? attribute(block, "from")?.value?.() : undefined;
  const owner = prefix + (from ? file.textOf(from).replace(/["\s]/g, "") : addressOf(block));
  const connections = block.children.filter(({ words }) => words[0] === "connection");
  return block.children
    .filter(({ words }) => words[0] === "provisioner")
    .map((item) => {
      const when = attribute(item, "when");
      // In JSON one item holds them all.
      const runsOn: Provisioner["runsOn"] = file.isJson
        ? ["create", "delete"]
        : [when?.value?.().text === "destroy" ? "delete" : "create"];
      return { owner, runsOn, code: [item, ...connections].map((it) => codeOf(file, it)).join("\n") };
    });
}

/** `modules` holds the folder of each, by its key in the engine's manifest. Null when there is no provisioner. */
export async function readProvisioning(
  root: string,
  modules: Map<string, string>,
): Promise<Provisioning | null> {
  const paths = [...new Map([["", root], ...modules])].flatMap(([key, folder]) => {
    const dir = resolve(root, folder);
    const prefix = key.replace(/([^.]+)\.?/g, "module.$1.");
    const isFile = (name: string): boolean =>
      Boolean(statSync(join(dir, name), { throwIfNoEntry: false })?.isFile());
    const names = statSync(dir, { throwIfNoEntry: false }) ? readdirSync(dir) : [];
    return names.filter((name) => isConfigFile(name) && isFile(name)).map((name) => ({ dir, name, prefix }));
  });
  // Most code has none, and need not pay for the grammar. JSON can spell any key with escapes.
  const suspects = paths.filter(({ dir, name }) =>
    /provisioner|\\u00[67]/.test(readFileSync(join(dir, name), "utf8")),
  );
  if (suspects.length === 0) return null;

  const [{ ConfigFile }, { loadGrammar }] = await Promise.all([
    import("./hcl/config-file"),
    import("./hcl/native"),
  ]);
  await loadGrammar();
  const result: Provisioning = { provisioners: [], wiring: [] };
  for (const path of paths) {
    const file = new ConfigFile(path.dir, path.name);
    if (!file.isWellFormed && suspects.includes(path))
      throw new Error(
        `evalform cannot read ${join(path.dir, path.name)}, so it cannot show its provisioners.`,
      );
    for (const block of file.items) {
      if (["locals", "module"].includes(block.words[0]!))
        result.wiring.push(path.prefix + codeOf(file, block));
      else result.provisioners.push(...provisionersOf(file, block, path.prefix));
    }
  }
  return result;
}
