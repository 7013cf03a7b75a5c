// A folder of HCL or a CDKTF app, with a workspace of its own.
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { startWorkspace, type Workspace, type WorkspaceOptions } from "../../src/workspace";
import { envFor, PROVIDER_HCL, runCli, startCli, tempFolder, writeFiles, type Env } from "./cli";

const ROOT = join(__dirname, "..", "..");

const workspaces: Workspace[] = [];
afterEach(() => Promise.all(workspaces.splice(0).map((workspace) => workspace.close())));

export async function newWorkspace(options?: WorkspaceOptions): Promise<Workspace> {
  workspaces.push(await startWorkspace(options));
  return workspaces.at(-1)!;
}

export class Project {
  constructor(
    readonly workspace: Workspace,
    readonly folder: string,
  ) {}

  write(...blocks: string[]): void {
    writeFiles(this.folder, { "main.tf": [PROVIDER_HCL, ...blocks].join("\n") + "\n" });
  }

  /** `body` sees `app`, cdktf's and our exports, and `stack(name)`, `judge(stack, name, prompt)` and `watch(stack, name, scorer)`. */
  writeApp(body: string): void {
    writeFiles(this.folder, { "main.js": `${APP_HEAD}${body}\napp.synth();\n` });
  }

  run(command: string, env: Env = {}) {
    return runCli(this.folder, command.split(" "), { ...envFor(this.workspace), ...env });
  }

  /** Runs it as if on a terminal, and gives the next answer to each question. */
  answering(command: string, answers: string[], whenAsked = (): unknown => null) {
    writeFiles(this.folder, { "tty.cjs": "process.stdin.isTTY = true;" });
    const env = { ...envFor(this.workspace), NODE_OPTIONS: "--require ./tty.cjs" };
    const { child, result } = startCli(this.folder, [command], env);
    child.stderr.on("data", (text) => {
      if (!text.includes("will do:")) return;
      whenAsked();
      child.stdin.write(`${answers.shift()}\n`);
    });
    return result;
  }

  /** Gives stdout, and fails the test on any exit code but 0. */
  async ok(command: string, env: Env = {}): Promise<string> {
    const { code, stdout, stderr } = await this.run(command, env);
    if (code !== 0) throw new Error(`evalform ${command} exited with ${code}:\n${stdout}${stderr}`);
    return stdout;
  }

  apply(): Promise<string> {
    return this.ok("apply --auto-approve");
  }

  async plan(options = "") {
    return JSON.parse((await this.run(`plan --format json ${options}`.trim())).stdout);
  }
}

export async function hclProject(...blocks: string[]): Promise<Project> {
  const project = new Project(await newWorkspace(), tempFolder());
  project.write(...blocks);
  return project;
}

const APP_HEAD = `const { App, TerraformStack, TerraformVariable, Annotations, HttpBackend } = require("cdktf");
const { EvalformProvider, LiveEval, Output, Scorer } = require("evalform");
const app = new App();
function stack(name, provider) {
  const result = new TerraformStack(app, name);
  new EvalformProvider(result, "mistral", provider);
  return result;
}
const judge = (scope, name, prompt = "Rate: {{ transcript }}") =>
  new Scorer(scope, name, { name, prompt, model: "mistral-small-latest", output: Output.boolean() });
const watch = (scope, name, scorer) => new LiveEval(scope, name, { name, filter: "a.b = 'c'", scorers: [scorer] });
`;

export async function appProject(body: string, config: object = {}): Promise<Project> {
  const folder = tempFolder({ "cdktf.json": JSON.stringify({ app: "node main.js", ...config }) });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(ROOT, join(folder, "node_modules", "evalform"));
  symlinkSync(join(ROOT, "node_modules", "cdktf"), join(folder, "node_modules", "cdktf"));
  const project = new Project(await newWorkspace(), folder);
  project.writeApp(body);
  return project;
}

export function actionsOf(plan: { changes: { address: string; actions: string[] }[] }) {
  return Object.fromEntries(plan.changes.map(({ address, actions }) => [address, actions]));
}
