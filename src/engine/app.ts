// Runs a CDKTF or cdktn app as cdktf-cli would, and reads the stacks that it wrote.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lock } from "proper-lockfile";
import { diagnostic } from "./diagnostic";
import { appFailure } from "./app-failure";
import { FINDINGS_VARIABLE } from "./plugin/hosting";
import { run } from "./process";
import { APP_FILE, type AppRun, type Stack } from "./stack";

interface AppConfig {
  app?: unknown;
  output?: unknown;
  context?: unknown;
}

interface ManifestStack {
  name: string;
  constructPath: string;
  workingDirectory: string;
  dependencies: string[];
  annotations: { constructPath: string; level: string; message: string }[];
}

function readConfig(): { app: string; output: string; context: unknown } {
  let config: AppConfig | null;
  try {
    config = JSON.parse(new TextDecoder().decode(readFileSync(APP_FILE))) as AppConfig | null;
  } catch (error) {
    throw new Error(`${APP_FILE} could not be read: ${(error as Error).message}`);
  }
  const { app, output = "cdktf.out", context = {} } = config ?? {};
  if (typeof app !== "string" || !app.trim()) {
    throw new Error(
      `${APP_FILE} needs an "app": the command that runs your code, such as "npx tsx main.ts".`,
    );
  }
  if (typeof output !== "string") throw new Error(`"output" in ${APP_FILE} must be the name of a folder.`);
  return { app, output, context };
}

function inDependencyOrder(stacks: ManifestStack[]): ManifestStack[] {
  const byPath = new Map(stacks.map((stack) => [stack.constructPath, stack]));
  const ordered = new Set<ManifestStack>();
  // The app has refused cycles already.
  const visit = (stack: ManifestStack): void => {
    if (ordered.has(stack)) return;
    stack.dependencies.forEach((path) => visit(byPath.get(path)!));
    ordered.add(stack);
  };
  stacks.forEach(visit);
  return [...ordered];
}

/** A killed command's lock counts as stale after this long. */
const STALE_MS = 5000;

/** Commands take turns, or one would rewrite the stacks that another is planning. */
async function takeTurn(output: string, { signal, turn, onOutput }: AppRun): Promise<void> {
  const options = {
    lockfilePath: join(output, "evalform.lock"),
    stale: STALE_MS,
    onCompromised: () => undefined,
  };
  for (let tries = 0; ; tries++) {
    const release = await lock(output, options).catch((error: NodeJS.ErrnoException) =>
      error.code === "ELOCKED" ? null : Promise.reject(error),
    );
    if (release) return void turn.then(() => release()).catch(() => undefined);
    if (tries === 0) onOutput("Waiting for another evalform command to finish its plan of this app.");
    await sleep(100, null, { signal });
  }
}

export async function synthesize(settings: AppRun): Promise<Stack[]> {
  const { signal, scratch, onOutput } = settings;
  const { app, output, context } = readConfig();
  const manifest = join(output, "manifest.json");
  mkdirSync(output, { recursive: true });
  await takeTurn(output, settings);
  // So that an app which writes nothing cannot pass for the last one that did.
  rmSync(manifest, { force: true });
  const findings = join(scratch, "findings");
  writeFileSync(findings, "");
  const env = {
    ...process.env,
    [FINDINGS_VARIABLE]: findings,
    CDKTF_OUTDIR: output,
    CDKTF_CONTEXT_JSON: JSON.stringify(context),
    PATH: `${resolve("node_modules", ".bin")}${delimiter}${process.env.PATH}`,
  };
  const { ok, stdout, stderr } = await run("/bin/sh", ["-c", app], { cwd: ".", env, signal });
  signal.throwIfAborted();
  if (!ok) throw appFailure(app, stdout + stderr, readFileSync(findings, "utf8"));
  if (stdout + stderr) onOutput((stdout + stderr).trimEnd());
  if (!existsSync(manifest)) {
    throw new Error(
      `The app (${app}) wrote no ${manifest}. It must call app.synth(), and set no other outdir.`,
    );
  }

  const written = JSON.parse(readFileSync(manifest, "utf8")) as { stacks: Record<string, ManifestStack> };
  const stacks = inDependencyOrder(Object.values(written.stacks));
  const names = new Map(stacks.map(({ constructPath, name }) => [constructPath, name]));
  return stacks.map(({ name, workingDirectory, dependencies, annotations }) => ({
    name,
    dir: resolve(output, workingDirectory),
    dependencies: dependencies.map((path) => names.get(path)!),
    diagnostics: annotations
      .filter(({ level }) => !level.endsWith("/info"))
      .map(({ constructPath, level, message }) =>
        diagnostic(level.endsWith("/error") ? "error" : "warning", null, constructPath, message),
      ),
  }));
}
