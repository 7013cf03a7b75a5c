// One group of rows, through one way in and at one size, in a folder and a workspace of its own.
import { startWorkspace, type Workspace } from "../../src/workspace";
import { executableMirror } from "../executable";
import { CLI, freshFolder, LATENCY_MS, measure, writeFiles, type Scene } from "../measure";
import { startJudge, type ScriptedJudge } from "../scripted-judge";
import { withCpu } from "./cpu";
import { appOf, hclOf } from "./inputs/code";
import { Random } from "./inputs/random";
import { WORKSPACE, type Stack } from "./inputs/stack";

/** The CLI on HCL and on a CDKTF app, the plain engine with the Node provider and with the executable, and imports. */
export const WAYS = ["cli", "app", "engine", "executable", "library"];
export type Way = "cli" | "app" | "engine" | "executable" | "library";

export const ENGINE = process.env.EVALFORM_ENGINE || "terraform";
const JUDGE_CALL_MS = 20;

export interface Group {
  ways: Way[];
  /** Whether the workspace scores the spans that it is sent. */
  scores?: boolean;
  run(trial: Trial): Promise<void>;
}

export interface Timed {
  title: string;
  size: string | number;
  seconds: number;
  cpuSeconds: number;
  /** To the workspace and the judge. */
  requests: number;
}

export class Trial {
  /** Of the rows that follow. */
  size: Timed["size"] = "";
  readonly env: Record<string, string>;
  private readonly timed: Timed[] = [];

  private constructor(
    readonly way: Way,
    readonly scale: number,
    readonly random: Random,
    readonly folder: string,
    readonly workspace: Workspace,
    readonly judge: ScriptedJudge,
  ) {
    // The proxy is a closed port, so that no engine looks for a registry.
    this.env = { EVALFORM_ENGINE: ENGINE, EVALFORM_JUDGE_URL: judge.url, HTTPS_PROXY: "http://127.0.0.1:9" };
  }

  /** The same seed and scale give each way the same inputs. */
  static async run(name: string, group: Group, way: Way, scale: number, seed: number): Promise<Timed[]> {
    const judge = await startJudge(group.scores ? 0 : JUDGE_CALL_MS);
    const workspace = await startWorkspace({
      latencyMs: LATENCY_MS,
      workspace: WORKSPACE,
      judge: group.scores ? { serverUrl: judge.url } : undefined,
    });
    try {
      const folder = freshFolder(`${name}-${way}-${scale}`, {});
      const trial = new Trial(way, scale, new Random(seed + scale), folder, workspace, judge);
      await group.run(trial);
      return trial.timed;
    } finally {
      await workspace.close();
      judge.close();
    }
  }

  /** Of a usual stack. */
  get resources(): number {
    return 9 * this.scale;
  }

  get isPlain(): boolean {
    return this.way === "engine" || this.way === "executable";
  }

  write(files: Record<string, string>): void {
    writeFiles(this.folder, files);
  }

  writeCode(stack: Stack): void {
    this.write(this.way === "app" ? appOf(stack) : hclOf(stack));
  }

  /** In this way's program, from the CLI's spelling. The plain engine gets the CLI's parallelism. */
  command(name: string, ...args: string[]): string[] {
    if (!this.isPlain) return [...CLI, name, ...args];
    const flags = ["-no-color", ...(name === "validate" ? [] : ["-parallelism=100"])];
    return [ENGINE, name, ...flags, ...args.map((it) => it.replace(/^--/, "-"))];
  }

  /** Only the plain engine needs it. */
  async install(): Promise<void> {
    if (this.way === "engine") await this.prepare([...CLI, "install-provider"]);
    const mirror = this.way === "executable" ? [executableMirror()] : [];
    if (this.isPlain) await this.prepare([ENGINE, "init", ...mirror]);
  }

  /** Runs a command that is no row, and gives its output. */
  async prepare(command: string[]): Promise<string> {
    return (await measure(command, this)).output;
  }

  /** A row. `didItsJob` gets the command's output. */
  async time(
    title: string,
    command: string[],
    didItsJob: (output: string) => boolean,
    scene: Partial<Scene> = {},
  ): Promise<void> {
    const { judge, size } = this;
    Object.assign(judge, { answered: 0, refused: 0 });
    const { output, seconds, cpuSeconds, requests } = await withCpu(command, { ...this, ...scene });
    if (!didItsJob(output)) throw new Error(`"${title}" failed in ${this.folder}:\n${output.slice(-4000)}`);
    this.timed.push({
      title,
      size,
      seconds,
      cpuSeconds,
      requests: requests + judge.answered + judge.refused,
    });
  }
}

export function count(text: string, part: string | RegExp): number {
  return text.split(part).length - 1;
}
