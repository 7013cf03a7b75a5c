// Each command at a usual size and at ten times that, to show that none grows faster than its job.
import { join } from "node:path";
import { startWorkspace } from "../src/workspace";
import { CLI, freshFolder, measure, medianOf, printHead, printRow, type Scene } from "./measure";
import { writeSpans } from "./replay-workload";
import { appFiles, DIALECTS, hclOf } from "./workload";

const USUAL = 60;
const SPANS_PER_RESOURCE = 100;

/** Seconds by command. Requests take no time here, so that only our own work counts. */
async function timesAt(size: number): Promise<Map<string, number>> {
  const workspace = await startWorkspace();
  // The filters are those that the synthetic spans meet.
  const code = hclOf(DIALECTS.evalform, size, workspace).replace(
    /'bot_(\d+)'/g,
    (_, index) => `'service-${Number(index) % 40}'`,
  );
  const hcl = { folder: freshFolder("scaling", { "main.tf": code }), workspace };
  await writeSpans(join(hcl.folder, "spans.jsonl"), size * SPANS_PER_RESOURCE);

  const times = new Map<string, number>();
  const time = async (name: string, command: string[], scene: () => Scene = () => hcl): Promise<void> => {
    times.set(name, (await medianOf(3, () => measure(command, scene()))).seconds);
  };
  await time("validate", [...CLI, "validate"]);
  await time("plan --format markdown, all new", [...CLI, "plan", "--format", "markdown"]);
  await measure([...CLI, "apply", "--auto-approve"], hcl);
  await time("plan --spans", [...CLI, "plan", "--spans", "spans.jsonl"]);
  await time("preview", [...CLI, "preview", "--spans", "spans.jsonl"]);
  await time("status --html", [...CLI, "status", "--html", "status.html"]);
  await time("export", [...CLI, "export", "--language", "hcl"], () => ({
    folder: freshFolder("export", {}),
    workspace,
  }));
  await time("synth", [process.execPath, "main.js"], () => ({ folder: freshFolder("app", appFiles(size)) }));
  await workspace.close();
  return times;
}

export async function measureScaling(): Promise<void> {
  const [usual, large] = [await timesAt(USUAL), await timesAt(USUAL * 10)];
  printHead("Command", `${USUAL} resources (s)`, `${USUAL * 10} resources (s)`, "Growth");
  for (const [name, seconds] of usual) {
    printRow(name, seconds.toFixed(2), large.get(name)!.toFixed(2), (large.get(name)! / seconds).toFixed(1));
  }
}
