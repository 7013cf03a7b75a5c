import { execFile } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { openLocalWorkspace } from "../../src/workspace/local";
import { runCli, startCli, tempFolder } from "../support/cli";
import { afterTest, clientOf, config, liveEval, open, scorer } from "./support";
import { batch, chatServer, span, TRACES } from "./traffic";

async function serve(folder, ...args) {
  const { child, result } = startCli(folder, ["serve", "--port", "0", ...args]);
  afterTest(() => child.kill("SIGKILL"));
  const [printed] = await Promise.race([
    once(child.stdout, "data"),
    result.then(({ stderr }) => Promise.reject(stderr)),
  ]);
  const env = Object.fromEntries(
    [...printed.matchAll(/^export (\w+)=(.*)$/gm)].map((match) => match.slice(1)),
  );
  const stop = (signal) => child.kill(signal) && result;
  return { env, stop, url: env.MISTRAL_SERVER_URL, call: clientOf(env.MISTRAL_SERVER_URL) };
}

async function official(job, env) {
  const args = [join(__dirname, "official-clients.mjs"), job];
  return JSON.parse(
    (await promisify(execFile)(process.execPath, args, { env: { ...process.env, ...env } })).stdout,
  );
}

const statusOf = async (folder) =>
  JSON.parse((await runCli(folder, ["status", "--local", "--format", "json"])).stdout);

test("the official exporters send, the pinned prompt judges, and the official client reads the scores", async () => {
  const judge = await chatServer((prompt) => ({ score: prompt.startsWith("Old") ? 2 : 5 }));
  const folder = tempFolder();
  const { env, call, stop } = await serve(folder, "--judge-url", judge.serverUrl);
  const sendAndWaitFor = async (count) => {
    await official("send", env);
    while (
      (await call("POST", "spans/evaluations/search", {})).body.span_evaluations.results?.length !== count
    )
      await sleep(20);
  };

  const { slug } = (
    await call("POST", "scorers", scorer("Tone", { config: config("Old {{ policy }} {{ transcript }}") }))
  ).body;
  const definitions = [{ slug, mapping: { policy: "app.policy" } }];
  const { id } = (await call("POST", "pipelines", liveEval(slug, { definitions }))).body;
  await call("PATCH", `scorers/${slug}`, { config: config("New {{ policy }}") });
  await sendAndWaitFor(4);
  const [copy] = (await call("PUT", `pipelines/${id}`, { definitions })).body.pipeline_configs;
  await sendAndWaitFor(8);

  const ways = ["http/gzip", "http/none", "proto/gzip", "proto/none"];
  expect(judge.prompts.slice(0, 4).sort()).toEqual(ways.map((way) => `Old ${way} user: Où ?`));
  expect(judge.prompts.slice(4).sort()).toEqual(ways.map((way) => `New ${way}`));
  const { scores, spans, tokens } = await official("read", env);
  expect(scores.map(({ scoreValue }) => scoreValue)).toEqual([5, 5, 5, 5, 2, 2, 2, 2]);
  expect(scores[0]).toMatchObject({ evaluationName: `judge:${copy.slug}`, explanation: "Scripted." });
  expect(scores.map(({ spanId }) => spanId).sort()).toEqual(spans.map(({ spanId }) => spanId).sort());
  expect(tokens).toBe(56);

  const whileServing = await statusOf(folder);
  expect(whileServing.live_evals).toMatchObject([
    { selected: 8, judges: [{ state: "scoring", pinned_version: 2 }] },
  ]);
  expect((await stop("SIGTERM")).code).toBe(0);
  expect((await statusOf(folder)).live_evals).toEqual(whileServing.live_evals);
});

test("with the printed variables, the SDK's own telemetry comes here", async () => {
  const { env, call } = await serve(tempFolder());
  // First, since without it the SDK would try the hosted service.
  expect(env.MISTRAL_OTLP_TRACES_ENDPOINT).toBe(env.MISTRAL_SERVER_URL + TRACES);
  await official("chat", { ...env, MISTRAL_SDK_TELEMETRY: "dedicated" });
  expect((await call("POST", "spans/search", {})).body.spans.results).toMatchObject([
    { service_name: "mistralai_sdk", input_messages: expect.stringContaining("Où ?") },
  ]);
});

test("with no judge it says so, and what it acknowledged survives kill -9", async () => {
  const folder = tempFolder();
  const { call, stop } = await serve(folder);
  await call("POST", "pipelines", liveEval((await call("POST", "scorers", scorer())).body.slug));
  expect((await call("POST", TRACES, batch([span()]))).body.partialSuccess.errorMessage).toMatch(
    /^No judge is set/,
  );
  expect((await stop("SIGKILL")).stderr).toContain("No judge is set");
  expect(await statusOf(folder)).toMatchObject({
    live_evals: [{ selected: 1, judges: [{ state: "no-scores" }] }],
    notes: [expect.stringContaining("--judge-url")],
  });
});

test("a second server is refused, and the first outlasts the commands that use it", async () => {
  const folder = tempFolder();
  const { url, call, stop } = await serve(folder);
  expect(await runCli(folder, ["serve", "--port", "0"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`serves it at ${url}`),
  });
  const guest = await openLocalWorkspace(folder);
  expect(guest.url).toBe(url);
  const stopped = stop("SIGINT");
  await sleep(100);
  expect((await call("POST", "scorers", scorer())).status).toBe(201);
  await guest.close();
  expect((await stopped).code).toBe(0);
});

test("a taken port, a judge over plain HTTP and a damaged file each give one message", async () => {
  const folder = tempFolder();
  const errorOf = async (...args) => {
    const { code, stderr } = await runCli(folder, ["serve", ...args]);
    expect([code, stderr.trim().split("\n").length]).toEqual([1, 1]);
    return stderr;
  };
  expect(await errorOf("--port", new URL((await open()).url).port)).toContain("is in use");
  expect(await errorOf("--port", "0", "--judge-url", "http://judge.invalid")).toContain("plain HTTP");
  writeFileSync(join(folder, ".evalform", "workspace.telemetry.jsonl"), "{}\n");
  expect(await errorOf("--port", "0")).toContain("workspace.telemetry.jsonl is damaged");
});
