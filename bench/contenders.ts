// The tools that are compared, and one round of each: a first apply, then a plan that must be empty.
import { join } from "node:path";
import { packageRoot } from "../src/engine/plugin/identity";
import { startWorkspace, type WorkspaceOptions } from "../src/workspace";
import { executableMirror } from "./executable";
import { CLI, freshFolder, LATENCY_MS, measure, type Measurement } from "./measure";
import { DIALECTS, hclOf } from "./workload";

const PEER_PLUGINS = join(packageRoot(), ".tools", "peer", "plugins");

export const TOOLS = {
  restapi: { title: "restapi", dialect: "restapi" },
  cli: { title: "evalform", dialect: "evalform" },
  plain: { title: "our provider, plain engine", dialect: "evalform" },
  executable: { title: "our executable, plain engine", dialect: "evalform" },
  "plain-100": { title: "our provider, parallelism 100", dialect: "evalform" },
  "restapi-100": { title: "restapi, parallelism 100", dialect: "restapi" },
  floor: { title: "floor (terraform_data)", dialect: "floor" },
} satisfies Record<string, { title: string; dialect: keyof typeof DIALECTS }>;

export type Tool = keyof typeof TOOLS;

export interface Round {
  apply: Measurement;
  plan: Measurement;
}

/** Not timed. */
function setUp(tool: Tool, engine: string): string[][] {
  const { dialect } = TOOLS[tool];
  if (dialect === "restapi") return [[engine, "init", `-plugin-dir=${PEER_PLUGINS}`]];
  if (tool === "cli") return [];
  if (tool === "executable") return [[engine, "init", executableMirror()]];
  return [...(dialect === "evalform" ? [[...CLI, "install-provider"]] : []), [engine, "init"]];
}

export async function round(
  tool: Tool,
  engine: string,
  size: number,
  rateLimit?: WorkspaceOptions["rateLimit"],
): Promise<Round> {
  const workspace = await startWorkspace({ latencyMs: LATENCY_MS, rateLimit });
  try {
    const { dialect, title } = TOOLS[tool];
    const code = hclOf(DIALECTS[dialect], size, { ...workspace, perSecond: rateLimit?.perSecond });
    const folder = freshFolder(`${tool}-${engine}-${Boolean(rateLimit?.retryAfter)}`, { "main.tf": code });
    const scene = { folder, workspace, env: { EVALFORM_ENGINE: engine } };
    for (const command of setUp(tool, engine)) await measure(command, scene);
    const [program, dashes] = tool === "cli" ? [CLI, "--"] : [[engine], "-"];
    const flags = tool.endsWith("-100") ? ["-parallelism=100"] : [];
    const apply = await measure([...program, "apply", `${dashes}auto-approve`, ...flags], scene);
    const made = workspace.studio.scorers().length + workspace.studio.liveEvals().length;
    if (tool !== "floor" && made !== size) throw new Error(`${title} made ${made} of ${size} objects.`);
    // A plan that is not empty exits with 2, and so fails the benchmark.
    return {
      apply,
      plan: await measure([...program, "plan", `${dashes}detailed-exitcode`, ...flags], scene),
    };
  } finally {
    await workspace.close();
  }
}
