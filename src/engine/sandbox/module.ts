// One call of a folder of configuration, with the modules that it calls and the names that are left out of it.
import { existsSync, realpathSync } from "node:fs";
import { relative, resolve } from "node:path";
import { configFilesIn } from "../plugin/files";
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
  /** Where the mirror has it. */
  place: string;
  /** By the name of the call. Those that could not be downloaded are not among them. */
  readonly calls = new Map<string, Module>();
  /** The names of the blocks that are left out, such as `aws_s3_bucket.logs`. */
  readonly leftOut = new Set<string>();
  /** What is missing from the names that its expressions see, and under `output` from what its callers see. */
  gaps: Gap;
  private readonly all: Block[];

  private constructor(
    readonly dir: string,
    readonly files: ConfigFile[],
  ) {
    this.place = dir;
    this.all = files.flatMap((file) => file.items.map((item) => ({ ...item, file })));
  }

  /** The module in `root` first, and each before those that it calls. `installed` holds folders by key. */
  static tree(root: string, installed = new Map<string, string>()): Module[] {
    const parsed = new Map<string, ConfigFile[]>();
    const modules: Module[] = [];
    const visit = (dir: string, prefix: string, callers: Module[]): Module => {
      if (!parsed.has(dir))
        parsed.set(
          dir,
          configFilesIn(dir).map((name) => new ConfigFile(dir, name)),
        );
      const module = new Module(
        dir,
        parsed.get(dir)!.map((file) => file.unedited()),
      );
      const chain = [...callers, module];
      modules.push(module);
      for (const block of module.blocks("module")) {
        const [name, key] = [block.words[1]!, prefix + block.words[1]];
        const path = isLocal(block) ? resolve(dir, literal(block, "source")!) : installed.get(key);
        if (!path || !existsSync(path)) continue;
        const real = realpathSync(path);
        module.calls.set(name, chain.find((it) => it.dir === real) ?? visit(real, `${key}.`, chain));
      }
      return module;
    };
    visit(root, "", []);
    return modules;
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
