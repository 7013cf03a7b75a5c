import { readFileSync } from "node:fs";
import { join } from "node:path";
import { MistralApi } from "../../../src/api/client";
import { Transport } from "../../../src/api/http/transport";
import { readStatus } from "../../../src/features/status/read";
import { envFor, runCli, tempFolder } from "../../support/cli";
import { afterTest, config, open, scorer } from "../../workspace/support";
import { batch, chatServer, span, TRACES } from "../../workspace/traffic";

export const judgeOf = (name, output_spec, version = "") =>
  config(`{{ attr('${name}') }}{# ${version} #}`, { output_spec });
export const times = (count, attributes) => Array.from({ length: count }, () => attributes);

export const SPECS = {
  Accuracy: { type: "numeric", min: 1, max: 5 },
  Mood: { type: "categorical", labels: ["calm", "angry", "sad"] },
};

/** Each judge answers what the span's attribute of its name says, and fails without one. */
export async function world(readings = "likely") {
  const gate = { open: undefined as Promise<void> | undefined };
  const judge = await chatServer(async (prompt) => {
    await gate.open;
    return prompt ? { score: Number(prompt) || 0, label: prompt, reason: `Saw ${prompt}` } : "no verdict";
  });
  const workspace = await open({ judge, readings });
  const add = (name, output_spec) =>
    workspace.studio.createScorer(scorer(name, { config: judgeOf(name, output_spec) })).slug;
  const [accuracy, mood] = Object.entries(SPECS).map(([name, spec]) => add(name, spec));
  const folder = tempFolder();
  const run = (...args) => runCli(folder, ["status", ...args], envFor(workspace));
  const api = new MistralApi(new Transport({ serverUrl: workspace.url, apiKey: workspace.apiKey }));
  afterTest(() => api.transport.close());
  /** As Mistral would answer, which does not say whether scores are on their way. */
  const hosted = Object.create(api, {
    whoami: { value: async () => ({ ...(await api.whoami()), evalform_local: undefined }) },
  });
  const post = (spans) => workspace.call("POST", TRACES, batch(spans));
  const read = (query = {}, through = api) => readStatus(through, { names: [], seconds: 86_400, ...query });
  return {
    hosted,
    post,
    read,
    judge: async (through = api) => (await read({}, through)).live_evals[0].judges[0],
    /** Holds the judge's answers until the result is called. */
    hold() {
      let release;
      gate.open = new Promise((resolve) => (release = resolve));
      return () => (release(), workspace.scored());
    },
    ...workspace,
    accuracy,
    mood,
    add,
    run,
    json: async (...args) => JSON.parse((await run("--format", "json", ...args)).stdout),
    page: async (...args) =>
      (await run("--html", "page.html", ...args)) && readFileSync(join(folder, "page.html"), "utf8"),
    async send(...attributes) {
      await post(attributes.map((one) => span(one)));
      await workspace.scored();
    },
  };
}

/** A clock that stands still between the steps that a test gives it. The workspace's never goes back. */
export function useClock() {
  let now = Date.now();
  beforeEach(() => {
    now = Math.ceil(now / 86_400_000 + 1) * 86_400_000;
    jest.spyOn(Date, "now").mockImplementation(() => now);
  });
  afterEach(() => jest.restoreAllMocks());
  return (minutes: number) => void (now += minutes * 60_000);
}
