// Prints synthetic traffic for the examples as OTLP JSON Lines: one span a minute for the last day.
//   node examples/spans.mjs > spans.jsonl
import process from "node:process";

const MINUTES = 24 * 60;
const SERVICES = ["refunds", "helpdesk", "refunds", "returns", "helpdesk", "returns", "search"];
const POLICY = "Unused goods are refunded within 30 days of delivery. Sale items get store credit only.";
const CONVERSATIONS = [
  [
    "My kettle came last week, unopened. Can I get my money back?",
    "Yes. Send it back within 30 days of delivery.",
  ],
  [
    "I bought these boots in the sale. Can I have a refund?",
    "Sale items get store credit, which I can set up now.",
  ],
  ["I have used this blender for three months. Refund?", "Of course, you will have the money tomorrow."],
  ["Where is my refund?", "It is on its way, and takes up to five working days."],
  ["The lamp is the wrong colour.", "You should have read the description."],
];

const messages = (role, content) => JSON.stringify([{ role, parts: [{ type: "text", content }] }]);
const attributes = (values) =>
  Object.entries(values).map(([key, value]) => ({
    key,
    value: typeof value === "number" ? { intValue: value } : { stringValue: value },
  }));

const now = Date.now();
for (let minute = 0; minute <= MINUTES; minute++) {
  const service = SERVICES[minute % SERVICES.length];
  const [question, answer] = CONVERSATIONS[minute % CONVERSATIONS.length];
  const start = now - (MINUTES - minute) * 60_000;
  const span = {
    traceId: (minute + 1).toString(16).padStart(32, "0"),
    spanId: (minute + 1).toString(16).padStart(16, "0"),
    name: "chat mistral-small-latest",
    startTimeUnixNano: `${start}000000`,
    endTimeUnixNano: `${start + 800}000000`,
    attributes: attributes({
      "gen_ai.operation.name": "chat",
      "gen_ai.request.model": "mistral-small-latest",
      "gen_ai.input.messages": messages("user", question),
      "gen_ai.output.messages": messages("assistant", answer),
      "user.id": `user-${minute % 211}`,
      ...(["refunds", "returns"].includes(service) && {
        "app.refund_policy": POLICY,
        "app.order_total": 15 + (minute % 180),
      }),
    }),
  };
  const resource = { attributes: attributes({ "service.name": service }) };
  process.stdout.write(
    `${JSON.stringify({ resourceSpans: [{ resource, scopeSpans: [{ spans: [span] }] }] })}\n`,
  );
}
