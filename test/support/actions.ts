// Runs a GitHub workflow on this machine: its own scripts and expressions, and those of a local action.
// Of GitHub's actions it plays the checkout and the cache, and takes Node from PATH.
import { data, Evaluator, Lexer, Parser } from "@actions/expressions";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parse } from "yaml";
import { tempFolder, type Env } from "./cli";
import { REPOSITORY } from "./github";

type Values = Record<string, string>;
type Context = Record<string, unknown>;
type Status = "success" | "failure" | "cancelled";

interface Step {
  id?: string;
  if?: string;
  uses?: string;
  run?: string;
  shell?: string;
  with?: Values;
  env?: Values;
  "working-directory"?: string;
}

export interface CacheEntry {
  ref: string;
  key: string;
  folder: string;
}

export interface Machine {
  /** The runner's own variables. */
  env?: Env;
  /** The repository's caches, oldest first. */
  caches?: CacheEntry[];
  /** Cancels the job. */
  cancel?: AbortSignal;
  /** From SIGINT to SIGTERM. GitHub's is 7.5 s. */
  graceMs?: number;
  /** Gets the whole log each time that it grows. */
  onLog?(log: string): void;
}

export interface Trigger extends Machine {
  /** The Git repository, and the commit and ref that the event is about. */
  origin: string;
  sha: string;
  ref: string;
  eventName: string;
  event: object;
  apiUrl: string;
  secrets?: Values;
  /** The secrets of each GitHub environment. */
  environments?: Record<string, Values>;
  inputs?: Values;
  needs?: Record<string, Partial<JobResult>>;
  /** A fork's token may only read, whatever the workflow asks for. */
  fork?: boolean;
}

export interface JobResult {
  result: Status | "skipped";
  log: string;
  summary: string;
  outputs: Values;
}

function evaluate(expression: string, context: Context, status?: string): string {
  const checks = { always: true, success: status === "success", cancelled: status === "cancelled" };
  const functions = Object.entries(checks).map(([name, value]) => ({
    name,
    minArgs: 0,
    maxArgs: 0,
    call: () => new data.BooleanData(value),
  }));
  const tree = new Parser(new Lexer(expression).lex().tokens, Object.keys(context), functions).parse();
  const values = JSON.parse(JSON.stringify(context), data.reviver);
  return new Evaluator(tree, values, new Map(functions.map((it) => [it.name, it]))).evaluate().coerceString();
}

/** A condition that asks nothing about the status holds only while all is well. */
function holds(condition = "true", context: Context, status: string): boolean {
  const whole = /(always|success|cancelled)\(\)/.test(condition) ? condition : `success() && (${condition})`;
  return evaluate(whole, context, status) === "true";
}

function expand(text: string, context: Context): string {
  return String(text).replace(/\${{(.*?)}}/gs, (_, expression) => evaluate(expression, context));
}

function expandAll(values: Values = {}, context: Context): Values {
  return Object.fromEntries(Object.entries(values).map(([key, text]) => [key, expand(text, context)]));
}

function mapValues(entries: Record<string, Values>, key: string): Values {
  return Object.fromEntries(Object.entries(entries).map(([name, entry]) => [name, entry[key] ?? ""]));
}

let runs = 0;

class Runner {
  private readonly temp = tempFolder({ summary: "" });
  private failed = false;
  private log = "";

  constructor(
    private readonly trigger: Partial<Trigger>,
    private readonly workspace = tempFolder(),
  ) {}

  async job(steps: Step[], outputs: Values | undefined, context: Context): Promise<JobResult> {
    const { env, apiUrl, event = {}, sha } = this.trigger;
    const after = await this.steps(steps, context, {
      ...process.env,
      ...env,
      CI: "true",
      GITHUB_ACTIONS: "true",
      GITHUB_API_URL: apiUrl,
      GITHUB_EVENT_PATH: join(tempFolder({ "event.json": JSON.stringify(event) }), "event.json"),
      GITHUB_REPOSITORY: REPOSITORY,
      GITHUB_SHA: sha,
      GITHUB_STEP_SUMMARY: join(this.temp, "summary"),
      RUNNER_TEMP: this.temp,
    });
    const summary = readFileSync(join(this.temp, "summary"), "utf8");
    return { result: this.status(), log: this.log, summary, outputs: expandAll(outputs, after) };
  }

  private status(): Status {
    return this.trigger.cancel?.aborted ? "cancelled" : this.failed ? "failure" : "success";
  }

  /** Gives the context with the steps' outputs. */
  private async steps(steps: Step[], outer: Context, outerEnv: Env): Promise<Context> {
    const context = { ...outer, steps: {} as Record<string, { outputs: Values }> };
    for (const step of steps) {
      if (!holds(step.if, context, this.status())) continue;
      const env = { ...outerEnv, ...expandAll(step.env, context) };
      const outputs = await (step.uses ? this.action(step, context, env) : this.script(step, context, env));
      context.steps[step.id ?? ""] = { outputs };
    }
    return context;
  }

  private async action(step: Step, context: Context, env: Env): Promise<Values> {
    const inputs = expandAll(step.with, context);
    if (!/^\.?\//.test(step.uses!)) {
      this.play(step.uses!.split("@")[0], inputs);
      return {};
    }
    const path = resolve(this.workspace, step.uses!);
    const action = parse(readFileSync(join(path, "action.yml"), "utf8"));
    const defaults = expandAll(mapValues(action.inputs, "default"), context);
    const inner = { github: context.github, inputs: { ...defaults, ...inputs } };
    const after = await this.steps(action.runs.steps, inner, { ...env, GITHUB_ACTION_PATH: path });
    return expandAll(mapValues(action.outputs, "value"), after);
  }

  private play(name: string, { path, key, "restore-keys": prefix }: Values): void {
    const { origin, sha, ref, caches = [] } = this.trigger;
    if (name === "actions/checkout") {
      execFileSync("git", ["clone", "--quiet", "--no-checkout", origin!, this.workspace]);
      execFileSync("git", ["checkout", "--quiet", "--detach", sha!], { cwd: this.workspace });
    } else if (name === "actions/cache/restore") {
      // A run is offered the entries of its own ref, and then those of the default branch.
      const [entry] = [ref, "refs/heads/main"].flatMap(
        (scope) => caches.findLast((it) => it.ref === scope && it.key.startsWith(prefix)) ?? [],
      );
      if (entry) cpSync(entry.folder, path, { recursive: true });
    } else if (name === "actions/cache/save") {
      if (!existsSync(path)) return;
      caches.push({ ref: ref!, key, folder: tempFolder() });
      cpSync(path, caches.at(-1)!.folder, { recursive: true });
    } else if (name !== "actions/setup-node") throw new Error(`This runner cannot play ${name}.`);
  }

  private async script(step: Step, context: Context, env: Env): Promise<Values> {
    const folder = tempFolder({ output: "", script: expand(step.run!, context) });
    const flags = step.shell === "bash" ? ["--noprofile", "--norc", "-eo", "pipefail"] : ["-e"];
    const shell = spawn("bash", [...flags, join(folder, "script")], {
      cwd: resolve(this.workspace, expand(step["working-directory"] ?? ".", context)),
      env: { ...env, GITHUB_OUTPUT: join(folder, "output") },
      stdio: ["ignore", "pipe", "pipe"],
    });
    for (const stream of [shell.stdout, shell.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        this.log += text;
        this.trigger.onLog?.(this.log);
      });
    }
    const { cancel, graceMs = 7500 } = this.trigger;
    // As in the runner's ProcessInvoker, each signal goes to the shell alone.
    const stop = async () => {
      for (const [signal, ms] of [
        ["SIGINT", graceMs],
        ["SIGTERM", 2500],
        ["SIGKILL", 0],
      ] as const) {
        if (shell.kill(signal)) await sleep(ms, undefined, { ref: false });
      }
    };
    if (!holds(step.if, context, "cancelled")) cancel?.addEventListener("abort", stop);
    const closed = once(shell, "close");
    const [code] = await once(shell, "exit");
    // What outlives a cancelled shell is not waited for.
    if (!cancel?.aborted) await closed;
    cancel?.removeEventListener("abort", stop);
    this.failed ||= code !== 0;
    const lines = readFileSync(join(folder, "output"), "utf8").matchAll(/^(.*?)=(.*)$/gm);
    return Object.fromEntries([...lines].map(([, name, value]) => [name, value]));
  }
}

/** Runs this checkout's action.yml alone, in `folder`. */
export function runAction(folder: string, inputs: Values, more: Partial<Trigger> = {}): Promise<JobResult> {
  const step = {
    uses: join(__dirname, "..", ".."),
    with: { engine: process.env.EVALFORM_ENGINE ?? "", ...inputs },
  };
  const github = { ref: more.ref, repository: REPOSITORY, run_id: ++runs, run_attempt: 1 };
  return new Runner(more, folder).job([step], {}, { github });
}

function readWorkflow(file: string, { origin, sha }: Trigger) {
  return parse(execFileSync("git", ["show", `${sha}:.github/workflows/${file}`], { cwd: origin }).toString());
}

/** Runs the job as the triggering commit has it, in a checkout of its own. */
export async function runJob(file: string, name: string, trigger: Trigger): Promise<JobResult> {
  const { ref, event, eventName, inputs = {}, needs = {} } = trigger;
  const workflow = readWorkflow(file, trigger);
  const job = workflow.jobs[name];
  const mayWrite = (job.permissions ?? workflow.permissions)["pull-requests"] === "write" && !trigger.fork;
  const token = mayWrite ? "actions-write" : "actions-read";
  const github = {
    event,
    event_name: eventName,
    ref,
    repository: REPOSITORY,
    token,
    run_id: ++runs,
    run_attempt: 1,
  };
  const secrets = { ...trigger.secrets, ...trigger.environments?.[job.environment?.name ?? job.environment] };
  const vars = { EVALFORM_ENGINE: process.env.EVALFORM_ENGINE };
  const context = { github, inputs, needs, vars, secrets: trigger.fork ? {} : secrets };
  const listens = typeof workflow.on === "string" ? workflow.on === eventName : eventName in workflow.on;
  const status = Object.values(needs).every(({ result }) => result === "success") ? "success" : "failure";
  if (!listens || !holds(job.if, context, status)) {
    return { result: "skipped", log: "", summary: "", outputs: {} };
  }
  return new Runner(trigger).job(job.steps, job.outputs, context);
}

/** Runs all its jobs, one after another in the order of the file. */
export async function runWorkflow(file: string, trigger: Trigger): Promise<Record<string, JobResult>> {
  const results: Record<string, JobResult> = {};
  for (const [name, job] of Object.entries<{ needs?: string }>(readWorkflow(file, trigger).jobs)) {
    const needs = job.needs ? { [job.needs]: results[job.needs] } : {};
    results[name] = await runJob(file, name, { ...trigger, needs });
  }
  return results;
}
