// The CPU time of a command and of all that it starts. Nothing else may run from this process meanwhile.
import { sum } from "d3-array";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { freshFolder, measure, type Measurement, type Scene } from "../measure";

const TICKS_A_SECOND = 100;

/** Linux counts only children that were waited for. The provider that the CLI forks is not, so it reports its own. */
const REPORTER = `if (process.send) process.on("exit", () => {
  const { user, system } = process.cpuUsage();
  require("node:fs").appendFileSync(__dirname + "/seconds", (user + system) / 1e6 + " ");
});`;

function childrenSeconds(): number {
  const ticks = readFileSync("/proc/self/stat", "utf8").split(") ")[1]!.split(" ").slice(13, 15);
  return sum(ticks, Number) / TICKS_A_SECOND;
}

export async function withCpu(
  command: string[],
  scene: Scene,
): Promise<Measurement & { cpuSeconds: number }> {
  const folder = freshFolder("cpu", { "reporter.cjs": REPORTER, seconds: "" });
  const NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ""} --require ${JSON.stringify(join(folder, "reporter.cjs"))}`;
  const before = childrenSeconds();
  const run = await measure(command, { ...scene, env: { ...scene.env, NODE_OPTIONS } });
  const forked = sum(readFileSync(join(folder, "seconds"), "utf8").split(" "), Number);
  return { ...run, cpuSeconds: childrenSeconds() - before + forked };
}
