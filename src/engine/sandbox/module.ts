// A folder of configuration, with the modules that it calls and the names that are left out of it.
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { isConfigFile } from "../plugin/files";
import { ConfigFile } from "../hcl/config-file";
import { literal, type Item } from "../hcl/syntax";
import { nested, union, type Gap } from "./gaps";

export interface Block extends Item {
  file: ConfigFile;
}

export function isLocal(call: Item): boolean {
  return /^\.\.?\//.test(literal(call, "source") ?? "");
}

/** In the form to which the engine reduces a local module's source. */
export function sourcePath(from: string, to: string): string {
  const path = relative(from, to);
  return /^\.\.(\/|$)/.test(path) ? path.replace(/^\.\.$/, "../") : `./${path}`;
}

export class Module {
  readonly files: ConfigFile[];
  /** By the name of the call. Those that could not be downloaded are not among them. */
  readonly calls = new Map<string, Module>();
  /** The names of the blocks that are left out, such as `aws_s3_bucket.logs`. */
  readonly leftOut = new Set<string>();
  /** What is missing from the names that its expressions see, and under `output` from what its callers see. */
  gaps: Gap;
  private readonly all: Block[];

  /** `prefix` starts the keys under which the engine lists the modules that it calls. */
  private constructor(
    readonly dir: string,
    private readonly prefix: string,
  ) {
    this.files = readdirSync(dir)
      .filter((name) => isConfigFile(name) && statSync(join(dir, name), { throwIfNoEntry: false })?.isFile())
      .map((name) => new ConfigFile(dir, name));
    this.all = this.files.flatMap((file) => file.items.map((item) => ({ ...item, file })));
  }

  /** The module in `dir` first, and then all that it calls, each once. `installed` holds folders by key. */
  static tree(dir: string, installed = new Map<string, string>()): Module[] {
    const modules = new Map([[dir, new Module(dir, "")]]);
    for (const module of modules.values()) {
      for (const block of module.blocks("module")) {
        const key = module.prefix + block.words[1];
        const path = isLocal(block) ? resolve(module.dir, literal(block, "source")!) : installed.get(key);
        if (!path || !existsSync(path)) continue;
        const real = realpathSync(path);
        if (!modules.has(real)) modules.set(real, new Module(real, `${key}.`));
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

  addGap(path: string[], gap: Gap): void {
    if (gap) this.gaps = union([this.gaps, nested(path, gap)]);
  }
}
