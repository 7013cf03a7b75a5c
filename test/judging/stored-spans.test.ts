import { sampleSpans, SPAN_CAP } from "../../src/api/spans";
import { Transport } from "../../src/api/http/transport";
import { mergeAttributes } from "../../src/judging/spans/span";
import { startWorkspace } from "../../src/workspace";
import { request } from "../support/spans";

test("a capped sample hears from the whole window, and its weights add up to the count", async () => {
  const workspace = await startWorkspace();
  const transport = new Transport({ serverUrl: workspace.url, apiKey: workspace.apiKey });
  // The newest spans alone would all be of the day shift.
  const shift = (name, count, hoursAgo) =>
    Array.from({ length: count }, () =>
      request({ shift: name, "gen_ai.usage.output_tokens": 7 }, Date.now() - hoursAgo * 3_600_000),
    );
  const requests = [...shift("yesterday", 10, 30), ...shift("night", 1500, 20.5), ...shift("day", 6000, 1.5)];
  await fetch(`${workspace.url}/telemetry/v1/traces`, {
    method: "POST",
    headers: { authorization: `Bearer ${workspace.apiKey}`, "content-type": "application/json" },
    body: JSON.stringify({ resourceSpans: requests.flatMap((one) => one.resourceSpans) }),
  });

  const weights = {};
  const tokens = new Set();
  const coverage = await sampleSpans(transport, 86_400, (span, weight) => {
    const attributes = mergeAttributes(span);
    weights[attributes.shift] = (weights[attributes.shift] ?? 0) + weight;
    tokens.add(attributes["gen_ai.usage.output_tokens"]);
  }).finally(() => transport.close().then(() => workspace.close()));

  expect(coverage).toEqual({ read: SPAN_CAP, total: 7500, seconds: 86_400 });
  expect(weights).toEqual({ night: 1500, day: 6000 });
  expect([...tokens]).toEqual([7]);
});
