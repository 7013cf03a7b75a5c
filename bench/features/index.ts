// Each feature through each way in, small and at ten times the size, on inputs drawn from a new seed.
import { randomInt } from "node:crypto";
import { printHead, printRow } from "../measure";
import { checks } from "./rows/checks";
import { everyday } from "./rows/everyday";
import { exporting } from "./rows/export";
import { judgeTests } from "./rows/judge-tests";
import { library } from "./rows/library";
import { modules } from "./rows/modules";
import { setUp } from "./rows/set-up";
import { sharing } from "./rows/sharing";
import { status } from "./rows/status";
import { traffic } from "./rows/traffic";
import { Trial, WAYS, type Group, type Timed } from "./trial";

export { WAYS };

export const GROUPS = {
  everyday,
  modules,
  checks,
  tests: judgeTests,
  traffic,
  sharing,
  status,
  export: exporting,
  "set-up": setUp,
  library,
} satisfies Record<string, Group>;

export interface FeatureOptions {
  rows?: string[];
  ways?: string[];
  scales: number[];
  seed?: number;
}

function printRows(way: string, runs: Timed[][]): void {
  runs[0]!.forEach(({ title }, row) => {
    const each = (cell: (timed: Timed) => string | number): string =>
      runs.map((timed) => cell(timed[row]!)).join(" → ");
    printRow(
      title,
      way,
      each(({ size }) => size),
      each(({ seconds }) => seconds.toFixed(2)),
      each(({ cpuSeconds }) => cpuSeconds.toFixed(2)),
      each(({ requests }) => requests),
    );
  });
}

export async function measureFeatures(options: FeatureOptions): Promise<void> {
  const { rows = Object.keys(GROUPS), ways = WAYS, scales, seed = randomInt(1, 1e9) } = options;
  console.log(`\nSeed ${seed}`);
  printHead("What", "Way in", "Size", "Seconds", "CPU seconds", "Requests");
  for (const [name, group] of Object.entries(GROUPS).filter(([name]) => rows.includes(name))) {
    for (const way of group.ways.filter((it) => ways.includes(it))) {
      const runs: Timed[][] = [];
      for (const scale of scales) runs.push(await Trial.run(name, group, way, scale, seed));
      printRows(way, runs);
    }
  }
}
