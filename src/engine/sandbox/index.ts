// Runs a stack for `--local` and `validate`: in a mirror, with all but our own resources left out. It never
// runs `init` there, so the engine has no backend to reach and no other provider to start.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { NOT_CHECKED } from "../../model/problem";
import { isFailure } from "../diagnostic";
import type { EngineDiagnostic } from "../read-diagnostics";
import type { Stack } from "../stack";
import { objectsIn, type StoredObject } from "../state-file";
import type { Stream } from "../stream";
import { Workdir, type EngineSettings, type PlanRequest } from "../workdir";
import { loadGrammar } from "../hcl/native";
import { addressOf } from "../hcl/syntax";
import { leaveOut, leaveOutOthers, leaveOutUnread, redirectCalls } from "./leave-out";
import { download, writeManifest, type Downloads } from "./manifest";
import { Mirror, originalOf, placeOfCopy } from "./mirror";
import { Module } from "./module";
import { leaveRefsUnread, readLocalStates } from "./other-stacks";
import { dropGuards, redirectReferences, spreadLeftOut, STAND_IN } from "./references";

export interface SandboxOptions {
  mode: "local" | "validate";
  scratch: string;
  stack: Stack;
  /** The names of all the app's stacks. */
  stackNames: string[];
}

/** Each of these could lead the engine back to the real state. */
const REAL_SETTINGS = /^TF_(CLI_ARGS.*|DATA_DIR|WORKSPACE|ENCRYPTION)$/;
/** Not `.terraform`, which the mirror shows where it holds a module. */
const DATA_DIR = ".terraform.sandbox";
const MOST_NAMED = 5;
/** A value of any type that the engine cannot know while it plans. */
const UNKNOWN_VALUE = "jsondecode(timestamp())";
/** The engine's words for a `count` or `for_each` that is unknown. */
const NEEDS_KNOWN = "cannot be determined until apply";

/** Nothing was left out of a file that we could not read. This broken one beside it makes sure that the engine stops. */
const STOPPER = ".unread-by-evalform.tf";

/** The engine's own account of the file is the better one, if it has any. */
function withoutStoppers(diagnostics: EngineDiagnostic[]): EngineDiagnostic[] {
  const stopper = diagnostics.find(({ range }) => range?.filename.endsWith(STOPPER));
  const others = diagnostics.filter(({ range }) => !range?.filename.endsWith(STOPPER));
  if (!stopper || others.some(isFailure)) return others;
  const summary = `evalform cannot read ${stopper.range!.filename.replace(STOPPER, "")}.`;
  return [
    {
      severity: "error",
      summary,
      detail: "So it cannot keep that file from the real state and other providers.",
    },
  ];
}

export function localStateFile(stack: string | null): string {
  return resolve(".evalform", "state", stack === null ? "terraform.tfstate" : `terraform.${stack}.tfstate`);
}

export const MODULE_OUTPUTS = "evalform_modules";

export class Sandbox extends Workdir {
  /** Adds the output `MODULE_OUTPUTS`, which holds all that the root's modules give. */
  outputsModules = false;
  private readonly mirror: Mirror;
  private readonly download: (modules: Module[]) => Promise<Downloads>;
  private readonly downloadsDir: string;
  private downloads?: Downloads;
  private readonly unsetVariables = new Set<string>();
  private leftOut: string[] = [];
  private standsIn = false;
  private built = false;

  constructor(
    settings: EngineSettings,
    env: NodeJS.ProcessEnv,
    private readonly options: SandboxOptions,
  ) {
    const mirror = new Mirror(join(mkdtempSync(join(options.scratch, "mirror-")), "root"));
    const safeEnv = Object.fromEntries(Object.entries(env).filter(([name]) => !REAL_SETTINGS.test(name)));
    const state = options.mode === "local" ? localStateFile(options.stack.name) : null;
    if (state) mkdirSync(dirname(state), { recursive: true });
    super(
      settings,
      mirror.open(realpathSync(options.stack.dir)),
      { ...safeEnv, TF_DATA_DIR: DATA_DIR },
      state ? [`-state=${state}`] : [],
    );
    this.mirror = mirror;
    // A saved plan names its modules' folders, so those of --local must outlast the run.
    this.downloadsDir = state
      ? resolve(".evalform", "downloads", basename(state, ".tfstate"))
      : mkdtempSync(join(options.scratch, "downloads-"));
    this.download = (modules) => download(modules, this.downloadsDir, settings, safeEnv);
  }

  /** Whether a module is left out, which may hold resources of ours. */
  get missesModules(): boolean {
    return this.leftOut.some(isModule);
  }

  /** Only the engine knows which variables have no value, so we hear it out and plan again without them. */
  override async plan(request: PlanRequest): Promise<Stream> {
    await this.build();
    const stream = await super.plan(request);
    const known = this.unsetVariables.size;
    for (const { summary, detail } of stream.diagnostics) {
      const name = summary === "No value for required variable" && /"(.+?)"/.exec(detail)?.[1];
      if (name) this.unsetVariables.add(name);
    }
    if (this.unsetVariables.size > known) return this.plan(request);
    stream.diagnostics = [...this.own(stream.diagnostics), ...this.notice()];
    return stream;
  }

  override async apply(file: string, watch: PlanRequest["watch"]): Promise<Stream> {
    // A saved plan comes without a call of `plan`.
    if (!this.built) await this.build();
    const stream = await super.apply(file, watch);
    stream.diagnostics = this.own(stream.diagnostics);
    return stream;
  }

  override async objects(): Promise<StoredObject[] | null> {
    const file = localStateFile(this.options.stack.name);
    return existsSync(file) ? objectsIn(readFileSync(file, "utf8")) : [];
  }

  protected override howToRestore(): string {
    return `move the file to ${localStateFile(this.options.stack.name)}`;
  }

  /** The engine asks for it only when a module's path leads nowhere, and this makes it say so. */
  protected override prepare(): Promise<Stream | null> {
    return this.setUp(["get"]);
  }

  private async build(): Promise<void> {
    await loadGrammar();
    const dir = realpathSync(this.options.stack.dir);
    let modules = Module.tree(dir);
    const { installed } = (this.downloads ??= await this.download(modules));
    if (installed.size > 0) modules = Module.tree(dir, installed);
    this.edit(modules);
    const copies = new Map<string, unknown[]>();
    for (const module of modules.toReversed()) {
      // Calls that lack the same values share a folder.
      const traits = [module.gaps, [...module.calls].map(([name, { place }]) => [name, place])];
      const known = copies.get(module.dir) ?? [];
      const twin = known.findIndex((it) => isDeepStrictEqual(it, traits));
      module.place = placeOfCopy(module.dir, twin < 0 ? known.length : twin);
      if (twin >= 0) continue;
      copies.set(module.dir, [...known, traits]);
      this.write(module);
    }
    if (this.outputsModules) {
      const calls = modules[0]!.blocks("module").map((it) => [it.words[1], `\${${addressOf(it)}}`]);
      const output = { [MODULE_OUTPUTS]: { value: Object.fromEntries(calls), sensitive: true } };
      this.mirror.write(modules[0]!.dir, "evalform-modules.tf.json", JSON.stringify({ output }));
    }
    writeManifest(join(this.mirror.open(dir), DATA_DIR), modules[0]!);
    this.built = true;
  }

  private write(module: Module): void {
    const { mode } = this.options;
    const write = (name: string, text: string): void => this.mirror.write(module.place, name, text);
    this.mirror.open(module.place);
    redirectCalls(module);
    if (redirectReferences(module, mode === "local")) {
      write(
        "evalform-stand-in.tf",
        `locals { ${STAND_IN} = ${mode === "validate" ? UNKNOWN_VALUE : "null"} }\n`,
      );
      this.standsIn = true;
    }
    for (const file of module.files) {
      const text = file.edited();
      if (text !== null) write(file.name, text);
      if (!file.isWellFormed) write(file.name + STOPPER, "{\n");
    }
  }

  private edit(modules: Module[]): void {
    const { mode, stackNames } = this.options;
    const root = modules[0]!;
    if (mode === "local")
      readLocalStates(
        root,
        stackNames.map((name) => [name, localStateFile(name)]),
      );
    else leaveRefsUnread(root);
    modules.forEach(leaveOutOthers);
    if (mode === "validate") modules.forEach(leaveOutUnread);
    for (const block of root.blocks("variable")) {
      if (this.unsetVariables.has(block.words[1]!)) leaveOut(root, block);
    }
    const imports = mode === "validate" ? root.blocks("import") : [];
    imports.forEach((block) => block.file.remove(block));
    if (mode === "local") spreadLeftOut(modules);
    modules.forEach(dropGuards);

    const causes = new Set(modules.flatMap(({ leftOut }) => [...leftOut]));
    const named = [...causes].filter((name) => !name.startsWith("provider."));
    this.leftOut = [...named, ...(imports.length > 0 ? ["import blocks"] : [])];
  }

  /** Without what the sandbox itself causes. */
  private own(diagnostics: EngineDiagnostic[]): EngineDiagnostic[] {
    const unknowable = (it: EngineDiagnostic): boolean =>
      this.standsIn && this.options.mode === "validate" && it.detail.includes(NEEDS_KNOWN);
    const summary = "This depends on a value that validate does not have.";
    const dir = realpathSync(this.options.stack.dir);
    for (const { range } of diagnostics) {
      const path = resolve(dir, range?.filename ?? "");
      if (originalOf(path) !== path) range!.filename = relative(dir, originalOf(path));
    }
    return withoutStoppers(diagnostics)
      .filter((it) => it.summary !== "Deprecated flag: -state")
      .map((it): EngineDiagnostic =>
        unknowable(it) ? { severity: "warning", code: NOT_CHECKED, summary, detail: "", ...placeOf(it) } : it,
      )
      .map((it) => ({ ...it, shownAs: it.range && this.installedAt(it.range.filename) }));
  }

  /** For a file that `validate` has downloaded: where the user's own `init` would put it. */
  private installedAt(filename: string): string | undefined {
    const { mode, stack } = this.options;
    const inside = relative(this.downloadsDir, resolve(stack.dir, filename));
    return mode === "validate" && !inside.startsWith("..")
      ? join(stack.dir, ".terraform", inside)
      : undefined;
  }

  private notice(): EngineDiagnostic[] {
    const who = this.options.mode === "local" ? "--local" : "validate";
    const notice = { severity: "warning", code: NOT_CHECKED } as const;
    const { failure } = this.downloads!;
    const [modules, others] = [this.leftOut.filter(isModule), this.leftOut.filter((it) => !isModule(it))];
    const notices: EngineDiagnostic[] = [];
    if (modules.length > 0) {
      const why = failure ? [`The engine's "get" says: ${failure}. Run it for the details.`] : [];
      const summary = `${who} leaves out the modules that it could not get.`;
      notices.push({ ...notice, summary, detail: [...namesBySort(modules), ...why].join("\n") });
    }
    if (others.length > 0) {
      // Where a resource of ours needs one of these, it has a notice of its own.
      const summary = `${who} leaves out what needs the real state, another provider or a missing value.`;
      const deferred = this.options.mode === "validate" || undefined;
      notices.push({ ...notice, summary, detail: namesBySort(others).join("\n"), deferred });
    }
    return notices;
  }
}

function isModule(name: string): boolean {
  return name.startsWith("module.");
}

/** A line for each sort. */
function namesBySort(all: string[]): string[] {
  const sortOf = (name: string): string => /^(var|import)\b/.exec(name)?.[0] ?? "";
  return [...new Set(all.map(sortOf))].map((sort) => {
    const names = all.filter((name) => sortOf(name) === sort);
    const more = names.length - MOST_NAMED;
    return names.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
  });
}

function placeOf({ address, range, snippet }: EngineDiagnostic): Partial<EngineDiagnostic> {
  return { address, range, snippet: snippet && { ...snippet, values: [] } };
}
