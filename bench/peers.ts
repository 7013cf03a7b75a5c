// A first apply and a no-op plan: evalform beside the restapi provider and the engine's own floor.
import { round, TOOLS, type Round, type Tool } from "./contenders";
import { median, printHead, printRow } from "./measure";

export interface Rows {
  engines: string[];
  sizes: number[];
  tools?: Tool[];
  rounds?: number;
}

/** The rows with a target, and at 210 those that show how much of the lead is parallelism. */
function usualTools(size: number): Tool[] {
  return size > 50 && size <= 500
    ? ["restapi", "cli", "plain", "executable", "restapi-100"]
    : ["restapi", "cli"];
}

async function compare(
  engine: string,
  size: number,
  { tools = usualTools(size), rounds }: Rows,
): Promise<void> {
  const results = new Map(tools.map((tool): [Tool, Round[]] => [tool, []]));
  // In turns, so that a slow minute of the machine falls on all alike.
  for (let turn = 0; turn < (rounds ?? (size > 500 ? 1 : size > 50 ? 3 : 5)); turn++) {
    for (const [tool, all] of results) all.push(await round(tool, engine, size));
  }
  const medians = (tool: Tool): Round | undefined => {
    const all = results.get(tool);
    return all && { apply: median(all.map((it) => it.apply)), plan: median(all.map((it) => it.plan)) };
  };
  const peer = medians("restapi");
  for (const tool of tools) {
    const { apply, plan } = medians(tool)!;
    const peak = (key: "providerMb" | "totalMb"): string => Math.max(apply[key], plan[key]).toFixed(0);
    printRow(
      engine,
      size,
      TOOLS[tool].title,
      apply.seconds.toFixed(2),
      peer ? (peer.apply.seconds / apply.seconds).toFixed(2) : "",
      plan.seconds.toFixed(2),
      peer ? (peer.plan.seconds / plan.seconds).toFixed(2) : "",
      `${apply.requests} (${(apply.requests / size).toFixed(2)}), ${plan.requests}`,
      `${peak("providerMb")}, ${peak("totalMb")}`,
    );
  }
}

export async function comparePeers(rows: Rows): Promise<void> {
  printHead(
    "Engine",
    "Resources",
    "Tool",
    "Apply (s)",
    "× restapi",
    "No-op plan (s)",
    "× restapi",
    "Requests: apply (a resource), plan",
    "Peak MB: provider, all",
  );
  for (const engine of rows.engines) {
    for (const size of rows.sizes) await compare(engine, size, rows);
  }
}
