import { formatTranscript } from "../../../src/languages/template";

const format = (...messages) => formatTranscript({ key: JSON.stringify(messages) }, ["key"]);
const args = { id: "A17" };
const text = JSON.stringify(args);
const call = { name: "get_order", arguments: text };

test.each([
  [
    "OpenTelemetry",
    {
      parts: [
        { type: "text", content: "" },
        { type: "tool_call", ...call },
      ],
    },
  ],
  ["OpenAI and Mistral", { content: null, tool_calls: [{ id: "1", type: "function", function: call }] }],
  ["OpenAI's functions", { function_call: call }],
  ["LangChain", { content: "", tool_calls: [{ name: "get_order", args }] }],
  ["Vercel", { content: [{ type: "tool-call", toolName: "get_order", input: args }] }],
  ["Vercel 4", { content: [{ type: "tool-call", toolName: "get_order", args }] }],
  ["Anthropic", { content: [{ type: "tool_use", name: "get_order", input: args }] }],
  ["Gemini", { parts: [{ functionCall: { name: "get_order", args } }] }],
  ["Bedrock", { content: [{ toolUse: { name: "get_order", input: args } }] }],
])("shows a tool call as %s writes it", (_, message) => {
  expect(format({ role: "assistant", ...message })).toBe(`assistant: [tool call: get_order(${text})]`);
});

test.each([
  { type: "tool_call_response", response: args },
  { type: "tool_call_response", result: args },
  { type: "tool-result", toolName: "get_order", output: { type: "json", value: args } },
  { type: "tool-result", toolName: "get_order", result: args },
  { type: "tool_result", content: [{ type: "text", text }] },
  { functionResponse: { name: "get_order", response: args } },
  { toolResult: { content: [{ text }] } },
])("shows the result in %j", (part) => {
  expect(format({ role: "tool", parts: [part] })).toBe(`tool: ${text}`);
});

test("shows parts that stand outside a message", () => {
  expect(
    format(
      { type: "text", content: "Be brief." },
      { type: "function_call", ...call },
      { type: "function_call_output", output: "late" },
      { toolCallId: "1", toolName: "get_order", input: text },
    ).split("\n"),
  ).toEqual(["Be brief.", `[tool call: get_order(${text})]`, "late", `[tool call: get_order(${text})]`]);
});

test("shows nested reasoning and unknown parts, and leaves out an attachment's bytes", () => {
  const thinking = { type: "thinking", thinking: [{ type: "text", text: "Hm." }] };
  const parts = [
    { type: "text", content: [thinking, { type: "text", text: "No." }] },
    { type: "web_search", query: "returns" },
    { type: "file", data: "iVBORw0KGgo" },
  ];
  expect(format({ role: "assistant", parts })).toBe(
    'assistant: [reasoning: Hm.] No. [web_search: {"query":"returns"}] [file]',
  );
});

test.each([
  { parts: [], content: "KEPT" },
  { content: "", refusal: "KEPT" },
  { content: "a", reasoning_content: "KEPT" },
  { content: "a", tool_calls: [], function_call: { name: "KEPT" } },
  { content: "a", toolInvocations: [{ toolName: "f", args, result: "KEPT" }] },
  { content: "a", additional_kwargs: { tool_calls: [{ function: { name: "KEPT" } }] } },
  { tool_calls: [{ type: "custom", custom: { name: "f", input: "KEPT" } }] },
  { parts: [{ toolName: "f", args: "KEPT", result: 1 }] },
  { parts: [{ type: "tool_call", name: "f", arguments: args, result: "KEPT" }] },
  { parts: [{ type: "tool_call", name: "f", parameters: "KEPT" }] },
  { parts: [{ type: "tool_call_response", id: "1", error: "KEPT" }] },
  { parts: [{ type: "text", value: "KEPT" }] },
  { parts: [{ type: "document", source: { type: "text", data: "KEPT" } }] },
  { result: "KEPT" },
  { content: null, audio: { transcript: "KEPT", data: "UklGR" } },
])("loses nothing of %j", (message) => {
  expect(format({ role: "assistant", ...message })).toContain("KEPT");
  expect(format({ role: "assistant", ...message })).not.toContain("UklGR");
});

test("shows no bookkeeping in place of an empty answer", () => {
  const parts = [{ type: "text", content: "", providerOptions: { a: 1 } }];
  const rest = { finish_reason: "error", index: 0, name: "bot", tool_calls: [], prefix: false };
  expect(format({ role: "assistant", parts, ...rest })).toBe("assistant: ");
});
