// A folder of configuration, with the local modules that it calls and the names that are left out of it.
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { isConfigFile } from "../stack";
import { ConfigFile } from "../hcl/config-file";
import { literal, type Item } from "../hcl/syntax";
import { nested, union, type Gap } from "./gaps";

export interface Block extends Item {
  file: ConfigFile;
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
  /** The names of the blocks that are left out, such as `aws_s3_bucket.logs`. */
  readonly leftOut = new Set<string>();
  /** What is missing from the names that its expressions see, and under `output` from what its callers see. */
  gaps: Gap;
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
        const source = literal(block, "source") ?? "";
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

  addGap(path: string[], gap: Gap): void {
    if (gap) this.gaps = union([this.gaps, nested(path, gap)]);
  }
}
