// Drives the plain engine, with no CLI of ours, against a local workspace.
import { spawn, type ChildProcess } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import which from "which";
import { PROGRAM_NAME, PROVIDER_SOURCE, VERSION } from "../../src/engine/plugin/identity";
import { installProvider } from "../../src/engine/plugin/install";
import { startWorkspace, type Workspace, type WorkspaceOptions } from "../../src/workspace";
import { envFor, PROVIDER_HCL, tempFolder, writeFiles, type Env } from "./cli";

export const ENGINE = which.sync(
  process.env.EVALFORM_ENGINE || (which.sync("terraform", { nothrow: true }) ?? "tofu"),
);
export const PLATFORM = `${process.platform}_${process.arch.replace("x64", "amd64")}`;

export interface Finding {
  severity: string;
  code: string | null;
  address?: string;
  /** Summary and detail. */
  text: string;
}

export interface Run {
  code: number | null;
  output: string;
  findings: Finding[];
  /** Codes, sorted. The engine's own diagnostics stand with their summary. */
  errors: string[];
  warnings: string[];
  /** Address to action. */
  changes: Record<string, string>;
  /** Addresses that changed outside. */
  drift: string[];
}

function readRun(code: number | null, output: string): Run {
  const events = output.split("\n").flatMap((line) => (line.startsWith("{") ? JSON.parse(line) : []));
  const of = (type: string) => events.filter((event) => event.type === type);
  const findings = of("diagnostic").map(({ diagnostic: { severity, summary, detail, address } }) => ({
    severity,
    code: /^([a-z]+(?:-[a-z]+)+): /.exec(summary)?.[1] ?? null,
    address,
    text: `${summary}\n${detail}`,
  }));
  const codes = (severity: string) =>
    findings
      .filter((finding) => finding.severity === severity)
      .map((finding) => finding.code ?? finding.text)
      .sort();
  return {
    code,
    output,
    findings,
    errors: codes("error"),
    warnings: codes("warning"),
    changes: Object.fromEntries(
      of("planned_change").map(({ change }) => [change.resource.addr, change.action]),
    ),
    drift: of("resource_drift").map(({ change }) => change.resource.addr),
  };
}

/** The text of every finding with this code. */
export function textOf(run: Run, code: string): string {
  return run.findings.flatMap((finding) => (finding.code === code ? finding.text : [])).join("\n");
}

export class Stack {
  readonly folder = tempFolder();
  env: Env;
  /** A release's executable, which then runs in the script's place, with nothing on PATH. */
  executable = process.env.EVALFORM_TEST_EXECUTABLE;
  /** The engine's latest process, which leads a group of its own. */
  process!: ChildProcess;

  constructor(readonly workspace: Workspace) {
    // Short waits: these tests provoke every retry there is.
    this.env = { ...envFor(workspace), EVALFORM_TIMEOUT_SECONDS: "6" };
  }

  write(...blocks: string[]): this {
    writeFiles(this.folder, { "main.tf": [PROVIDER_HCL, ...blocks].join("\n") });
    return this;
  }

  private install(): void {
    if (!this.executable) return installProvider(this.folder);
    const folder = join(this.folder, "terraform.d/plugins", PROVIDER_SOURCE, VERSION, PLATFORM);
    mkdirSync(folder, { recursive: true });
    symlinkSync(this.executable, join(folder, PROGRAM_NAME));
  }

  async run(command: string, ...args: string[]): Promise<Run> {
    if (command !== "init" && !existsSync(join(this.folder, ".terraform"))) {
      this.install();
      expect(await this.run("init")).toMatchObject({ code: 0 });
    }
    const env = { ...process.env, ...(this.executable && { PATH: this.folder }), ...this.env };
    const child = (this.process = spawn(ENGINE, [command, ...args], {
      cwd: this.folder,
      env,
      detached: true,
    }));
    let output = "";
    child.stdin.end();
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding("utf8").on("data", (text) => (output += text));
    const code = await new Promise<number | null>((resolve, reject) =>
      child.on("error", reject).on("close", resolve),
    );
    return args.includes("-json") && command !== "show"
      ? readRun(code, output)
      : { ...readRun(code, ""), output };
  }

  /** Saves the plan for `applySaved`. */
  plan(...args: string[]): Promise<Run> {
    return this.run("plan", "-json", "-out=plan", ...args);
  }

  applySaved(): Promise<Run> {
    return this.run("apply", "-json", "plan");
  }

  apply(...args: string[]): Promise<Run> {
    return this.run("apply", "-json", "-auto-approve", ...args);
  }

  /** The saved plan's values for one resource. */
  async planned(address: string) {
    const { resource_changes } = JSON.parse((await this.run("show", "-json", "plan")).output);
    return resource_changes.find((it: { address: string }) => it.address === address).change;
  }

  /** Sets the scene: applies, which must work, and forgets the requests. */
  async given(...blocks: string[]): Promise<this> {
    expect((await this.write(...blocks).apply()).errors).toEqual([]);
    this.workspace.clearLog();
    return this;
  }

  /** Applies, and demands exactly these writes, in any order, and then an empty plan. */
  async converges(writes: unknown[], ...args: string[]): Promise<Run> {
    this.workspace.clearLog();
    const run = await this.apply(...args);
    expect(run.errors).toEqual([]);
    expect(this.writes()).toHaveLength(writes.length);
    expect(this.writes()).toEqual(expect.arrayContaining(writes));
    await this.isSettled();
    return run;
  }

  async isSettled(): Promise<void> {
    const { errors, changes, code } = await this.plan("-detailed-exitcode");
    expect({ errors, changes, code }).toEqual({ errors: [], changes: {}, code: 0 });
  }

  /** Applies, and demands these errors and no write. */
  async refuses(codes: string[], ...args: string[]): Promise<Run> {
    this.workspace.clearLog();
    const run = await this.apply(...args);
    expect(run.errors).toEqual(codes);
    expect(this.writes()).toEqual([]);
    return run;
  }

  /** As `[method, collection, body]`. */
  writes(): unknown[][] {
    return this.workspace.writes().map(({ method, path, body }) => [method, path.split("/")[3], body]);
  }

  stateText(): string {
    const path = join(this.folder, "terraform.tfstate");
    return existsSync(path) ? readFileSync(path, "utf8") : "";
  }

  /** Attributes by the resource's name. */
  state() {
    const { resources = [] } = JSON.parse(this.stateText() || "{}");
    return Object.fromEntries(
      resources.map((it: { name: string; instances: { attributes: object }[] }) => [
        it.name,
        it.instances[0]?.attributes,
      ]),
    );
  }
}

const workspaces: Workspace[] = [];
afterAll(() => Promise.all(workspaces.map((workspace) => workspace.close())));

export async function newStack(options: WorkspaceOptions = {}): Promise<Stack> {
  const workspace = await startWorkspace(options);
  workspaces.push(workspace);
  return new Stack(workspace);
}
