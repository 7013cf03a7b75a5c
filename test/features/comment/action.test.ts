// action.yml by itself: a cancelled job, and the cache of verdicts.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startWorkspace } from "../../../src/workspace";
import { runAction, type CacheEntry } from "../../support/actions";
import { envFor, PROVIDER_HCL, runCli, tempFolder, writeFiles } from "../../support/cli";
import { attach, liveEval, scorer } from "../../support/hcl";
import { startHttpState } from "../../support/http-state";
import { newWorkspace } from "../../support/project";

test.each([
  ["at once", 1, 7500],
  ["only after the shell has had its SIGTERM", 2, 200],
])("a cancelled apply saves and unlocks the state, when the API answers %s", async (_, signals, graceMs) => {
  const [workspace, state] = await Promise.all([startWorkspace(), startHttpState()]);
  const code = [PROVIDER_HCL, `terraform {\n${state.backend}\n}`, scorer("s"), liveEval("l", [attach("s")])];
  const folder = tempFolder({ "main.tf": code.join("\n") });
  const env = envFor(workspace);
  const { digest } = JSON.parse((await runCli(folder, ["plan", "--format=json"], env)).stdout);

  const cancel = new AbortController();
  let answer!: () => void;
  const heard = new Promise<void>((resolve) => (answer = resolve));
  const after = async () => {
    cancel.abort();
    await heard;
    await sleep(500);
  };
  workspace.inject({ method: "POST", path: "scorers", after });
  const onLog = (log: string) => log.split("Stopping.").length > signals && answer();
  try {
    const machine = { env, cancel: cancel.signal, graceMs, onLog };
    expect(await runAction(folder, { command: "apply", digest }, machine)).toMatchObject({
      result: "cancelled",
      summary: "",
    });
    // When the job ends, the runner kills whatever is left.
    expect(state.kept).toEqual({
      lock: "",
      state: expect.stringContaining(workspace.studio.scorers()[0].slug),
    });
  } finally {
    answer();
    await Promise.all([workspace.close(), state.close()]);
  }
});

test("an apply with nothing to do records a pause made in Studio, so that the code can end it", async () => {
  const workspace = await newWorkspace();
  const code = (attributes = {}) => ({
    "main.tf": [PROVIDER_HCL, scorer("s"), liveEval("l", [attach("s")], attributes)].join("\n"),
  });
  const folder = tempFolder(code());
  const env = { ...envFor(workspace), EVALFORM_STATE_PERSISTS: "1" };
  await runCli(folder, ["apply", "--auto-approve"], env);
  workspace.studio.updateLiveEval(workspace.studio.liveEvals()[0].id, { enabled: false });

  writeFiles(folder, code({ enabled: "false" }));
  expect(await runAction(folder, { command: "apply" }, { env })).toMatchObject({ result: "success" });
  writeFiles(folder, code());
  expect((await runCli(folder, ["plan"], env)).stdout).toContain("Plan: 1 resume.");
});

test.each(["--chdir evals", "--chdir=evals"])(
  "%s is refused, as the other steps would not follow",
  async (options) => {
    const folder = tempFolder({ "evals/.evalform/cache/verdicts": "committed" });
    expect(await runAction(folder, { command: "comment", options }, { env: {} })).toMatchObject({
      result: "failure",
      log: expect.stringContaining("input working-directory"),
    });
  },
);

test("verdicts come only from earlier runs of the same pull request", async () => {
  const caches: CacheEntry[] = [];
  /** Whether the run starts with verdicts. With no code, it then fails, and saves all the same. */
  async function finds(number: number, key = "secret-key", files = {}) {
    const folder = tempFolder({ "cases/tone.jsonl": "", ...files });
    const verdicts = join(folder, ".evalform/cache/verdicts");
    let found: boolean | undefined;
    const onLog = (log: string) => {
      if (found !== undefined || !log.includes("::stop-commands::")) return;
      found = existsSync(verdicts);
      writeFiles(folder, { ".evalform/cache/verdicts": "" });
    };
    const machine = { ref: `refs/pull/${number}/merge`, caches, onLog, env: { MISTRAL_API_KEY: key } };
    expect(await runAction(folder, { command: "comment" }, machine)).toMatchObject({ result: "failure" });
    return found;
  }
  expect([await finds(1), await finds(1)]).toEqual([false, true]);
  expect(caches[0].key).not.toContain("secret-key");

  // Any workflow of the default branch can save these: another pull request's entry, and a guess without the key.
  await finds(2, "a guess");
  for (const entry of caches) entry.ref = "refs/heads/main";
  expect(await finds(2, "secret-key", { ".evalform/cache/verdicts": "committed" })).toBe(false);
});
