// The small fixed costs: a CDKTF app beside cdktf-cli, --help, and a crowded workspace.
import { join } from "node:path";
import { packageRoot } from "../src/engine/plugin/identity";
import { startWorkspace, type Workspace } from "../src/workspace";
import { CLI, freshFolder, LATENCY_MS, measure, medianOf, printHead, printRow } from "./measure";
import { appFiles, DIALECTS, hclOf, promptOf } from "./workload";

const CDKTF = join(packageRoot(), "tools", "node_modules", ".bin", "cdktf");
const APPLY = [...CLI, "apply", "--auto-approve"];
const PLAN = [...CLI, "plan", "--detailed-exitcode"];

async function againstCdktf(): Promise<void> {
  const workspace = await startWorkspace({ latencyMs: LATENCY_MS });
  const folder = freshFolder("app", appFiles(12));
  const scene = {
    folder,
    workspace,
    env: { CDKTF_HOME: join(folder, ".cdktf"), DISABLE_VERSION_CHECK: "1" },
  };
  await measure(APPLY, scene);
  const theirs = await medianOf(5, () => measure([CDKTF, "diff"], scene));
  const ours = await medianOf(5, () => measure(PLAN, scene));
  printRow(
    "CDKTF app of 12: `evalform plan`, `cdktf diff` (s)",
    ours.seconds.toFixed(2),
    theirs.seconds.toFixed(2),
    (theirs.seconds / ours.seconds).toFixed(2),
  );
  await workspace.close();
}

async function help(): Promise<void> {
  const scene = { folder: freshFolder("help", { "empty.js": "" }) };
  const empty = (await medianOf(31, () => measure([process.execPath, "empty.js"], scene))).seconds;
  const ours = (await medianOf(31, () => measure([...CLI, "--help"], scene))).seconds;
  printRow(
    "`evalform --help`, an empty script (ms)",
    (ours * 1000).toFixed(),
    (empty * 1000).toFixed(),
    (empty / ours).toFixed(2),
  );
}

function crowd({ studio }: Workspace, objects: number): void {
  for (let index = 0; index < objects / 2; index++) {
    const name = `Other ${index}`;
    const config = {
      model: "mistral-small-latest",
      prompt_template: promptOf(name),
      output_spec: { type: "boolean" as const },
    };
    const { slug } = studio.createScorer({ name, config });
    studio.createLiveEval({ name, selectors: [{ source_kind: "span" }], definitions: [{ slug }] });
  }
}

async function requestsAmong(objects: number): Promise<number> {
  const workspace = await startWorkspace({ latencyMs: LATENCY_MS });
  crowd(workspace, objects);
  const scene = {
    folder: freshFolder("crowd", { "main.tf": hclOf(DIALECTS.evalform, 12, workspace) }),
    workspace,
  };
  const requests = (await measure(APPLY, scene)).requests + (await measure(PLAN, scene)).requests;
  await workspace.close();
  return requests;
}

export async function measureTargets(): Promise<void> {
  printHead("What", "First", "Second", "Second ÷ first");
  await againstCdktf();
  await help();
  const [crowded, empty] = [await requestsAmong(5000), await requestsAmong(0)];
  printRow(
    "Requests to apply and plan 12: among 5,000 objects, among none",
    crowded,
    empty,
    (empty / crowded).toFixed(2),
  );
}
