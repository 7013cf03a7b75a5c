// A first apply and a no-op plan: evalform beside the restapi provider and the engine's own floor.
import { join } from "node:path";
import { packageRoot } from "../src/engine/plugin/identity";
import { startWorkspace } from "../src/workspace";
import { CLI, freshFolder, measure, median, printHead, printRow, type Measurement } from "./measure";
import { DIALECTS, hclOf } from "./workload";

export const LATENCY_MS = 80;
const PEER_PLUGINS = join(packageRoot(), ".tools", "peer", "plugins");

interface Contender {
  name: string;
  dialect: keyof typeof DIALECTS;
  /** Not timed. */
  setUp: string[][];
  program: string[];
  flags: string[];
}

function contendersOn(engine: string): Contender[] {
  const peer = {
    dialect: "restapi" as const,
    setUp: [[engine, "init", `-plugin-dir=${PEER_PLUGINS}`]],
    program: [engine],
  };
  const ours = {
    dialect: "evalform" as const,
    setUp: [
      [...CLI, "install-provider"],
      [engine, "init"],
    ],
    program: [engine],
  };
  return [
    { name: "restapi", ...peer, flags: [] },
    { name: "evalform", dialect: "evalform", setUp: [], program: CLI, flags: [] },
    { name: "our provider, plain engine", ...ours, flags: [] },
    { name: "our provider, parallelism 100", ...ours, flags: ["-parallelism=100"] },
    { name: "restapi, parallelism 100", ...peer, flags: ["-parallelism=100"] },
    {
      name: "floor (terraform_data)",
      dialect: "floor",
      setUp: [[engine, "init"]],
      program: [engine],
      flags: [],
    },
  ];
}

async function round(
  contender: Contender,
  engine: string,
  size: number,
): Promise<[Measurement, Measurement]> {
  const workspace = await startWorkspace({ latencyMs: LATENCY_MS });
  try {
    const folder = freshFolder(contender.dialect, {
      "main.tf": hclOf(DIALECTS[contender.dialect], size, workspace),
    });
    const scene = { folder, workspace, env: { EVALFORM_ENGINE: engine } };
    for (const command of contender.setUp) await measure(command, scene);
    const { program, flags } = contender;
    const dashes = program === CLI ? "--" : "-";
    const apply = await measure([...program, "apply", `${dashes}auto-approve`, ...flags], scene);
    const made = workspace.studio.scorers().length + workspace.studio.liveEvals().length;
    if (contender.dialect !== "floor" && made !== size)
      throw new Error(`${contender.name} made ${made} of ${size} objects.`);
    // A plan that is not empty exits with 2, and so fails the benchmark.
    return [apply, await measure([...program, "plan", `${dashes}detailed-exitcode`, ...flags], scene)];
  } finally {
    await workspace.close();
  }
}

export async function comparePeers(engines: string[], sizes: number[], only?: RegExp): Promise<void> {
  printHead(
    "Engine",
    "Resources",
    "Tool",
    "Apply (s)",
    "× restapi",
    "No-op plan (s)",
    "× restapi",
    "Requests: apply, plan",
    "Peak MB: provider, all",
  );
  for (const engine of engines) {
    for (const size of sizes) {
      const contenders = contendersOn(engine).filter(
        ({ name }) => name === "restapi" || (only?.test(name) ?? true),
      );
      const results = contenders.map((): [Measurement, Measurement][] => []);
      // In turns, so that a slow minute of the machine falls on all alike.
      for (let turn = 0; turn < (size > 500 ? 1 : size > 50 ? 3 : 5); turn++) {
        for (const [index, contender] of contenders.entries())
          results[index]!.push(await round(contender, engine, size));
      }
      const medians = results.map((rounds) => [
        median(rounds.map(([apply]) => apply)),
        median(rounds.map(([, plan]) => plan)),
      ]);
      for (const [index, both] of medians.entries()) {
        const times = both.flatMap(({ seconds }, step) => [
          seconds.toFixed(2),
          (medians[0]![step]!.seconds / seconds).toFixed(2),
        ]);
        const peak = (key: "providerMb" | "totalMb"): string =>
          Math.max(...both.map((it) => it[key])).toFixed(0);
        const requests = both.map((it) => it.requests).join(", ");
        printRow(
          engine,
          size,
          contenders[index]!.name,
          ...times,
          requests,
          `${peak("providerMb")}, ${peak("totalMb")}`,
        );
      }
    }
  }
}
