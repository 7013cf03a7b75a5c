// The engine's commands, on one stack.
import { relative, resolve } from "node:path";
import { isOurSource } from "./plugin/address";
import { dataDirOf, installedModules, readIfThere } from "./plugin/files";
import { lockedAddresses, readLocks } from "./plugin/lock-file";
import { isFailure } from "./diagnostic";
import type { PlanJson } from "./plan-json";
import { missesOurSource, type EngineDiagnostic } from "./read-diagnostics";
import { run, type Finished } from "./process";
import { readProvisioners, type Provisioner } from "./provisioners";
import { reattachedIn } from "./reattach";
import { rescueState } from "./rescue";
import { objectsIn, type StoredObject } from "./state-file";
import { Stream } from "./stream";
import { variableArgs, type Variables } from "./variables";

export interface EngineSettings extends Variables {
  program: string;
  signal: AbortSignal;
  /** The addresses to which a plan is limited. */
  target?: string[];
  lockTimeout?: string;
  parallelism?: number;
}

/** The engine's own advice here is to drop a flag that the user never gave. */
const NEEDS_MIGRATION = /ask approval for state migration/;

function migrationAdvice(dir: string): string {
  const where = relative(".", dir) ? `in ${relative(".", dir)}` : 'after "evalform install-provider"';
  return `The state is not yet in the backend that the code names. To move it, run "terraform init -migrate-state" (or tofu) ${where}.`;
}

export interface PlanRequest {
  /** Where the plan is saved. */
  file: string;
  destroy?: boolean;
  /** For a plan that is only read: it neither refreshes nor locks. */
  glance?: boolean;
  watch(stream: Stream): void;
}

/**
 * Our provider has a limiter of its own, and rarer garbage collection saves the engine a fifth of its work.
 * Other providers, which inherit the environment, are used to the engine's defaults.
 */
const TUNING = {
  alone: { parallelism: 100, env: { GOGC: "300" } },
  besideOthers: { parallelism: 10, env: {} },
};

const ENGINE_DEFAULTS = { CHECKPOINT_DISABLE: "1", TF_IN_AUTOMATION: "1" };

/** The engine's shared plugin cache is not safe for two at once. */
let lastInit: Promise<unknown> = Promise.resolve();

/** The second is what the engine says in a fresh checkout that has a lock file. */
const ASKS_FOR_INIT = /\b(terraform|tofu) init\b|there is no package for .* cached in/;

/** Which commands take variables depends on the engine and its release. One that refuses them needs none. */
const TAKES_NO_VARIABLES =
  /flag provided but not defined: -var|Can't set variables when applying a saved plan/;

/** How the engine says that it wrote the state to `FALLBACK_STATE` or printed it, which we then keep for the user. */
const STATE_NOT_SAVED = "Failed to persist state to backend";
const FALLBACK_STATE = "errored.tfstate";

function asksForInit(diagnostic: EngineDiagnostic): boolean {
  const asks = ASKS_FOR_INIT.test(diagnostic.summary + diagnostic.detail);
  return asks && isFailure(diagnostic) && !missesOurSource(diagnostic);
}

export class Workdir {
  constructor(
    private readonly settings: EngineSettings,
    private readonly dir: string,
    private readonly env: NodeJS.ProcessEnv,
    /** Added to plan and apply. */
    private readonly stateArgs: string[] = [],
  ) {}

  plan(request: PlanRequest): Promise<Stream> {
    return this.preparedIfAsked(() => this.planOnce(request));
  }

  async apply(file: string, watch: PlanRequest["watch"]): Promise<Stream> {
    const attempt = (variables: string[]): Promise<Stream> =>
      this.preparedIfAsked(() => this.streamed("apply", [...variables, file], watch));
    // A plan does not hold ephemeral variables, nor the passphrase that opens it.
    let stream = await attempt(variableArgs(this.settings));
    if (stream.diagnostics.some(({ summary }) => TAKES_NO_VARIABLES.test(summary)))
      stream = await attempt([]);
    this.rescue(stream);
    return stream;
  }

  /** Our objects in the state. Null where it cannot be read. */
  async objects({ mayInit = true } = {}): Promise<StoredObject[] | null> {
    const pull = (): Promise<Finished> => this.runWithVariables(["state", "pull"]);
    let result = await pull();
    if (!result.ok && mayInit && ASKS_FOR_INIT.test(result.stderr) && !(await this.prepare()))
      result = await pull();
    return result.ok ? objectsIn(result.stdout) : null;
  }

  async show(file: string): Promise<PlanJson> {
    const { ok, stdout, stderr } = await this.runWithVariables(["show", "-json", "-no-color"], [file]);
    this.settings.signal.throwIfAborted();
    if (!ok) throw new Error(`The engine could not read its own plan.\n\n${stderr.trim()}`);
    const plan = JSON.parse(stdout) as PlanJson;
    if (plan.format_version?.startsWith("1.")) return plan;
    throw new Error(`The engine's plan has format ${plan.format_version}, which this evalform cannot read.`);
  }

  /** Holds only after a plan, which installs the modules. */
  provisioning(): Promise<Provisioner[]> {
    const modules = installedModules(dataDirOf(this.dir, this.env));
    return readProvisioners(this.dir, new Map(modules.map(({ Key, Dir }) => [Key, Dir])));
  }

  /** Installs what the stack needs. Gives a stream only when that fails. */
  protected prepare(): Promise<Stream | null> {
    const args = ["init", "-input=false", ...this.lockArgs()];
    const init = async (): Promise<Stream | null> => {
      const before = reattachedIn(this.dir, this.env);
      const failure = await this.setUp(args);
      // A module that has only now been fetched may name us by another address.
      if (failure && reattachedIn(this.dir, this.env) !== before) return init();
      if (!failure || !this.env.TF_WORKSPACE) return failure;
      // `init` refuses a workspace that has no state yet, where a plan starts one.
      return (await this.setUp(args, { TF_WORKSPACE: "default" })) && failure;
    };
    return (lastInit = lastInit.then(init, init)) as Promise<Stream | null>;
  }

  /** Holds only after a plan, which settles the backend. */
  keepsStateInFile(): boolean {
    const record = readIfThere(resolve(dataDirOf(this.dir, this.env), "terraform.tfstate"));
    const { backend } = JSON.parse(record || "{}") as { backend?: { type: string } };
    return !backend?.type || backend.type === "local";
  }

  protected async setUp(args: string[], env?: NodeJS.ProcessEnv): Promise<Stream | null> {
    const { ok, stderr } = await this.runWithVariables([...args, "-no-color"], [], env);
    if (ok) return null;
    const stream = new Stream();
    const summary = `The engine's "${args[0]}" failed.`;
    const detail = NEEDS_MIGRATION.test(stderr) ? migrationAdvice(this.dir) : stderr.trim();
    stream.diagnostics.push({ severity: "error", summary, detail });
    return stream;
  }

  private planOnce({ file, destroy, glance, watch }: PlanRequest): Promise<Stream> {
    const args = [
      `-out=${file}`,
      ...(destroy ? ["-destroy"] : []),
      ...(glance ? ["-refresh=false", "-lock=false"] : []),
      ...(this.settings.target ?? []).map((address) => `-target=${address}`),
      ...variableArgs(this.settings),
    ];
    return this.streamed("plan", args, watch);
  }

  /** Most folders need no `init`, so it runs only once the engine has asked for it. */
  private async preparedIfAsked(attempt: () => Promise<Stream>): Promise<Stream> {
    const stream = await attempt();
    const asked = ({ applied, diagnostics }: Stream): boolean =>
      applied.size === 0 && diagnostics.some(asksForInit);
    if (!asked(stream)) return stream;
    const failure = await this.prepare();
    const second = await attempt();
    // An error in the code fails both, and the engine's JSON places it better.
    return failure && asked(second) ? failure : second;
  }

  /** The engine's own fallback lies in its folder, which for an app or `--local` is a generated one. */
  private rescue(stream: Stream): void {
    const others = stream.diagnostics.filter(({ summary }) => !summary.startsWith(STATE_NOT_SAVED));
    const fellBack = others.length < stream.diagnostics.length && this.dir !== process.cwd();
    const state = stream.unsavedState ?? (fellBack && readIfThere(resolve(this.dir, FALLBACK_STATE)));
    if (state) stream.diagnostics = [...others, rescueState(state, this.howToRestore())];
  }

  protected howToRestore(): string {
    return `run the engine's "state push FILE" in ${this.dir} (with -force if both have the same serial)`;
  }

  private async runWithVariables(
    args: string[],
    last: string[] = [],
    env?: NodeJS.ProcessEnv,
  ): Promise<Finished> {
    const result = await this.run([...args, ...variableArgs(this.settings), ...last], undefined, env);
    const refused = !result.ok && TAKES_NO_VARIABLES.test(result.stderr + result.stdout);
    return refused ? this.run([...args, ...last], undefined, env) : result;
  }

  private lockArgs(): string[] {
    return this.settings.lockTimeout ? [`-lock-timeout=${this.settings.lockTimeout}`] : [];
  }

  private tuning(): { parallelism: number; env: NodeJS.ProcessEnv } {
    return lockedAddresses(readLocks(this.dir)).every(isOurSource) ? TUNING.alone : TUNING.besideOthers;
  }

  private async streamed(command: string, args: string[], watch: PlanRequest["watch"]): Promise<Stream> {
    const stream = new Stream();
    const flags = [
      "-json",
      "-no-color",
      "-input=false",
      `-parallelism=${this.settings.parallelism ?? this.tuning().parallelism}`,
    ];
    const all = [command, ...flags, ...this.lockArgs(), ...this.stateArgs, ...args];
    const { ok, stderr } = await this.run(all, (line) => {
      stream.take(line);
      watch(stream);
    });
    const said = [...stream.stray, stderr].join("\n").trim();
    const crashed = stream.stray.length > 0 || /^panic:/m.test(stderr);
    if (!ok && (crashed || !stream.diagnostics.some(isFailure))) {
      stream.diagnostics.push({
        severity: "error",
        summary: `The engine's "${command}" failed.`,
        detail: said,
      });
    }
    return stream;
  }

  private run(args: string[], onLine?: (line: string) => void, env?: NodeJS.ProcessEnv): Promise<Finished> {
    const { program, signal } = this.settings;
    return run(program, args, {
      cwd: this.dir,
      env: {
        ...ENGINE_DEFAULTS,
        ...this.tuning().env,
        ...this.env,
        ...env,
        TF_REATTACH_PROVIDERS: reattachedIn(this.dir, this.env),
      },
      signal,
      onLine,
    });
  }
}
