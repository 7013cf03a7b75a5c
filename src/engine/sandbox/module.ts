// A folder of configuration, with the local modules that it calls and the names that are left out of it.
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { isConfigFile } from "../stack";
import { ConfigFile, type Reference } from "./config-file";
import type { Item } from "./item";

export interface Block extends Item {
  file: ConfigFile;
}

export function attribute(block: Item, name: string): Item | undefined {
  return block.children.find(({ words }) => words[0] === name);
}

/** In the form to which the engine reduces a local module's source. */
export function sourcePath(from: string, to: string): string {
  const path = relative(from, to);
  return /^\.\.(\/|$)/.test(path) ? path.replace(/^\.\.$/, "../") : `./${path}`;
}

export class Module {
  readonly files: ConfigFile[];
  /** By the name of the call. Modules from a registry or a repository are not among them. */
  readonly calls = new Map<string, Module>();
  /** Each name that is left out, such as `local.bucket`, and the one that is the cause of that. */
  readonly leftOut = new Map<string, string>();
  private readonly all: Block[];

  private constructor(readonly dir: string) {
    this.files = readdirSync(dir)
      .filter((name) => isConfigFile(name) && statSync(join(dir, name), { throwIfNoEntry: false })?.isFile())
      .map((name) => new ConfigFile(dir, name));
    this.all = this.files.flatMap((file) => file.items.map((item) => ({ ...item, file })));
  }

  /** The module in `dir` first, and then all that it calls, each once. */
  static tree(dir: string): Module[] {
    const modules = new Map([[dir, new Module(dir)]]);
    for (const module of modules.values()) {
      for (const block of module.blocks("module")) {
        const source = attribute(block, "source")?.literal ?? "";
        const path = resolve(module.dir, source);
        if (!/^\.\.?\//.test(source) || !existsSync(path)) continue;
        const real = realpathSync(path);
        if (!modules.has(real)) modules.set(real, new Module(real));
        module.calls.set(block.words[1]!, modules.get(real)!);
      }
    }
    return [...modules.values()];
  }

  /** Those of the given types that are still there. */
  blocks(...types: string[]): Block[] {
    return this.all.filter(
      (it) => (types.length === 0 || types.includes(it.words[0]!)) && !it.file.isRemoved(it),
    );
  }

  /** The left-out name that a reference starts with. `module.x.*` stands for the module as a whole object. */
  leftOutName({ parts }: Reference): string | undefined {
    const two = parts.slice(0, 2).join(".");
    return [two, `${two}.${parts[2] ?? "*"}`].find((name) => this.leftOut.has(name));
  }

  /** The cause, if `item` refers to something that is left out. */
  missing(file: ConfigFile, item: Item): string | undefined {
    if (this.leftOut.size === 0 || file.isRemoved(item)) return undefined;
    for (const reference of file.referencesIn(item)) {
      const name = this.leftOutName(reference);
      if (name) return this.leftOut.get(name);
    }
    return undefined;
  }
}
