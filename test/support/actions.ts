// Runs a job of a GitHub workflow on this machine: its own scripts and expressions, and those of a local
// action. Of GitHub's actions it plays the checkout, and takes Node from PATH.
import { data, Evaluator, Lexer, Parser } from "@actions/expressions";
import { execFile, execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parse } from "yaml";
import { tempFolder, type Env } from "./cli";
import { REPOSITORY } from "./github";

type Values = Record<string, string>;
type Context = Record<string, unknown>;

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

export interface Trigger {
  /** The Git repository, and the commit and ref that the event is about. */
  origin: string;
  sha: string;
  ref: string;
  event: object;
  apiUrl: string;
  secrets?: Values;
  inputs?: Values;
  needs?: object;
  /** A fork's token may only read, whatever the workflow asks for. */
  fork?: boolean;
  /** The runner's own variables. */
  env?: Env;
}

export interface JobResult {
  result: "success" | "failure" | "skipped";
  log: string;
  summary: string;
  outputs: Values;
}

function evaluate(expression: string, context: Context): string {
  const tree = new Parser(new Lexer(expression).lex().tokens, Object.keys(context), []).parse();
  return new Evaluator(tree, JSON.parse(JSON.stringify(context), data.reviver)).evaluate().coerceString();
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

class Runner {
  readonly workspace = tempFolder();
  readonly temp: string;
  log = "";

  constructor(private readonly trigger: Trigger) {
    this.temp = tempFolder({ summary: "", "event.json": JSON.stringify(trigger.event) });
  }

  /** Null when a step fails, else the context with the steps' outputs. */
  async steps(steps: Step[], outer: Context, outerEnv: Env): Promise<Context | null> {
    const context = { ...outer, steps: {} as Record<string, { outputs: Values }> };
    for (const step of steps) {
      if (step.if && evaluate(step.if, context) !== "true") continue;
      const env = { ...outerEnv, ...expandAll(step.env, context) };
      const outputs = await (step.uses ? this.action(step, context, env) : this.script(step, context, env));
      if (!outputs) return null;
      context.steps[step.id ?? ""] = { outputs };
    }
    return context;
  }

  private async action(step: Step, context: Context, env: Env): Promise<Values | null> {
    if (step.uses!.startsWith("actions/setup-node@")) return {};
    if (step.uses!.startsWith("actions/checkout@")) {
      execFileSync("git", ["clone", "--quiet", "--no-checkout", this.trigger.origin, this.workspace]);
      execFileSync("git", ["checkout", "--quiet", "--detach", this.trigger.sha], { cwd: this.workspace });
      return {};
    }
    if (!step.uses!.startsWith("./")) throw new Error(`This runner cannot play ${step.uses}.`);
    const path = join(this.workspace, step.uses!);
    const action = parse(readFileSync(join(path, "action.yml"), "utf8"));
    const defaults = expandAll(mapValues(action.inputs, "default"), context);
    const inner = { github: context.github, inputs: { ...defaults, ...expandAll(step.with, context) } };
    const after = await this.steps(action.runs.steps, inner, { ...env, GITHUB_ACTION_PATH: path });
    return after && expandAll(mapValues(action.outputs, "value"), after);
  }

  private async script(step: Step, context: Context, env: Env): Promise<Values | null> {
    const folder = tempFolder({ output: "", script: expand(step.run!, context) });
    const flags = step.shell === "bash" ? ["--noprofile", "--norc", "-eo", "pipefail"] : ["-e"];
    const options = {
      cwd: resolve(this.workspace, expand(step["working-directory"] ?? ".", context)),
      env: { ...env, GITHUB_OUTPUT: join(folder, "output") },
    };
    const failed = await new Promise((done) => {
      execFile("bash", [...flags, join(folder, "script")], options, (error, stdout, stderr) => {
        this.log += stdout + stderr;
        done(error);
      });
    });
    const lines = readFileSync(join(folder, "output"), "utf8").matchAll(/^(.*?)=(.*)$/gm);
    return failed ? null : Object.fromEntries([...lines].map(([, name, value]) => [name, value]));
  }
}

/** Runs the job as the triggering commit has it, in a checkout of its own. */
export async function runJob(file: string, name: string, trigger: Trigger): Promise<JobResult> {
  const { origin, sha, ref, event, secrets = {}, inputs = {}, needs = {} } = trigger;
  const text = execFileSync("git", ["show", `${sha}:.github/workflows/${file}`], { cwd: origin });
  const workflow = parse(text.toString());
  const job = workflow.jobs[name];
  const mayWrite = (job.permissions ?? workflow.permissions)["pull-requests"] === "write" && !trigger.fork;
  const github = { event, ref, repository: REPOSITORY, token: mayWrite ? "actions-write" : "actions-read" };
  const vars = { EVALFORM_ENGINE: process.env.EVALFORM_ENGINE };
  const context = { github, inputs, needs, vars, secrets: trigger.fork ? {} : secrets };
  if (job.if && evaluate(job.if, context) !== "true") {
    return { result: "skipped", log: "", summary: "", outputs: {} };
  }

  const runner = new Runner(trigger);
  const after = await runner.steps(job.steps, context, {
    ...process.env,
    ...trigger.env,
    CI: "true",
    GITHUB_ACTIONS: "true",
    GITHUB_API_URL: trigger.apiUrl,
    GITHUB_EVENT_PATH: join(runner.temp, "event.json"),
    GITHUB_REPOSITORY: REPOSITORY,
    GITHUB_SHA: sha,
    GITHUB_STEP_SUMMARY: join(runner.temp, "summary"),
  });
  return {
    result: after ? "success" : "failure",
    log: runner.log,
    summary: readFileSync(join(runner.temp, "summary"), "utf8"),
    outputs: after ? expandAll(job.outputs, after) : {},
  };
}
