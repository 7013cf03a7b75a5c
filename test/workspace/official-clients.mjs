// The official OpenTelemetry exporters and Mistral client, in a process of their own: Jest cannot load them.
// They are set up by the variables that `evalform serve` prints.
import process from "node:process";

async function send() {
  const { resourceFromAttributes } = await import("@opentelemetry/resources");
  const { BasicTracerProvider, SimpleSpanProcessor } = await import("@opentelemetry/sdk-trace-base");
  for (const encoding of ["http", "proto"]) {
    const { OTLPTraceExporter } = await import(`@opentelemetry/exporter-trace-otlp-${encoding}`);
    for (const compression of ["none", "gzip"]) {
      const provider = new BasicTracerProvider({
        resource: resourceFromAttributes({ "service.name": "refunds" }),
        spanProcessors: [new SimpleSpanProcessor(new OTLPTraceExporter({ compression }))],
      });
      const attributes = {
        "app.policy": `${encoding}/${compression}`,
        "gen_ai.usage.input_tokens": 7,
        "gen_ai.input.messages": JSON.stringify([
          { role: "user", parts: [{ type: "text", content: "Où ?" }] },
        ]),
      };
      provider.getTracer("test").startSpan("chat", { attributes }).end();
      await provider.forceFlush();
      await provider.shutdown();
    }
  }
}

/** The SDK's own telemetry, from a client that is given no server. Its chat call is answered in-process. */
async function chat() {
  const { Mistral, HTTPClient } = await import("@mistralai/mistralai");
  const { shutdownTelemetry } = await import("@mistralai/mistralai/extra/observability/telemetry.js");
  const choices = [{ index: 0, finish_reason: "stop", message: { role: "assistant", content: "Here." } }];
  const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
  const answer = { id: "1", object: "chat.completion", model: "m", created: 1, usage, choices };
  const client = new Mistral({
    httpClient: new HTTPClient({ fetcher: async () => globalThis.Response.json(answer) }),
  });
  await client.chat.complete({ model: "m", messages: [{ role: "user", content: "Où ?" }] });
  await shutdownTelemetry(client);
}

async function read() {
  const { Mistral } = await import("@mistralai/mistralai");
  const { spans } = new Mistral({
    serverURL: process.env.MISTRAL_SERVER_URL,
    apiKey: process.env.MISTRAL_API_KEY,
  }).beta.observability;
  const metric = { measure: "usage_input_tokens", aggregation: "sum" };
  return {
    scores: (await spans.searchSpanEvaluations({ spanEvaluationsRequest: {} })).spanEvaluations.results,
    spans: (await spans.searchSpans({ spansRequest: { searchExpression: "service_name = 'refunds'" } })).spans
      .results,
    tokens: (await spans.aggregate({ aggregationRequest: { metric } })).data[0].metricValue,
  };
}

process.stdout.write(JSON.stringify((await { send, chat, read }[process.argv[2]]()) ?? null));
