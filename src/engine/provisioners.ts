// The provisioners of a configuration. The engine's plan leaves out their text and when they run, so they are read
// from the code.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { ConfigFile } from "./hcl/config-file";
import { childrenOf, inputsOf, sourcesIn, type Inputs, type Piece } from "./hcl/inputs";
import { addressOf, attribute, type Item } from "./hcl/syntax";
import { configFilesIn } from "./plugin/files";

export interface Provisioner extends Inputs {
  /** Of a resource or a module, without instance keys. */
  owner: string;
  runsOn: "create" | "delete";
  /** Its code on one line, without what it calls sensitive, or its connection, which may hold a password. */
  shown: string;
  /** From an override file, so it takes the place of those before it. */
  isOverride: boolean;
}

function ownerOf(file: ConfigFile, block: Item): string {
  const from = block.words[0] === "removed" ? attribute(block, "from")?.value?.() : undefined;
  return from ? file.textOf(from).replace(/["\s]/g, "") : addressOf(block);
}

function shownCode({ file, item }: Piece): string {
  const settings = item.children.map(({ words: [name], value }) => {
    const code = value && name !== "connection" && file.textOf(value());
    return code && !/\bsensitive\s*\(/.test(code) ? `${name} = ${code}` : `${name} …`;
  });
  return `provisioner "${item.words[1]}" { ${settings.join(", ")} }`.replace(/\s+/g, " ");
}

function provisionersIn(blocks: Piece[], root: string): Provisioner[] {
  const sources = sourcesIn(blocks);
  // A local or an argument may have that name too.
  const found = blocks.flatMap((block) => childrenOf(block, "provisioner")).filter(({ item }) => !item.value);
  return found.map((it) => {
    const { file, item, owner } = it;
    const own = blocks.filter((block) => block.owner === owner);
    const beside = own.flatMap((block) => [
      ...childrenOf(block, "connection"),
      ...childrenOf(block, "for_each"),
    ]);
    return {
      owner,
      runsOn: attribute(item, "when")?.value?.().text?.trim() === "destroy" ? "delete" : "create",
      shown: shownCode(it),
      isOverride: /(^|_)override\.\w+(\.json)?$/.test(file.name),
      ...inputsOf([it, ...beside], sources, root),
    };
  });
}

/** `modules` holds the folder of each, by its key in the engine's manifest. */
export async function readProvisioners(root: string, modules: Map<string, string>): Promise<Provisioner[]> {
  const paths = [...new Map([["", root], ...modules])].flatMap(([key, folder]) => {
    const dir = resolve(root, folder);
    const prefix = key.replace(/([^.]+)\.?/g, "module.$1.");
    return configFilesIn(dir).map((name) => ({ dir, name, prefix }));
  });
  // Most code has none, and need not pay for the grammar. JSON can spell any key with escapes.
  const suspects = paths.filter(({ dir, name }) =>
    /provisioner|\\u00[67]/.test(readFileSync(join(dir, name), "utf8")),
  );
  if (suspects.length === 0) return [];

  const [{ ConfigFile }, { loadGrammar }] = await Promise.all([
    import("./hcl/config-file"),
    import("./hcl/native"),
  ]);
  await loadGrammar();
  const blocks = paths.flatMap((path) => {
    const file = new ConfigFile(path.dir, path.name);
    if (!file.isWellFormed && suspects.includes(path))
      throw new Error(
        `evalform cannot read ${join(path.dir, path.name)}, so it cannot show its provisioners.`,
      );
    return file.items.map((item) => ({ file, item, owner: path.prefix + ownerOf(file, item) }));
  });
  return provisionersIn(blocks, root);
}
