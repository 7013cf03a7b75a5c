// The names of the trace explorer. A live eval knows none of them: it sees raw attributes alone.

/** Fields of the span itself, which no attribute holds. */
export const NATIVE_FIELDS: ReadonlySet<string> = new Set([
  ...["trace_id", "span_id", "parent_span_id", "trace_state", "span_name", "span_kind", "start_time"],
  ...["end_time", "duration_ns", "status_code", "status_message", "scope_name", "scope_version"],
]);

const genAiAttributes = [
  ...["operation.name", "provider.name", "response.model", "response.id", "response.finish_reasons"],
  ...["request.model", "request.max_tokens", "request.temperature", "request.top_p", "request.top_k"],
  ...["request.presence_penalty", "request.frequency_penalty", "request.seed", "request.stop_sequences"],
  ...["request.encoding_formats", "request.choice.count", "usage.input_tokens", "usage.output_tokens"],
  ...["usage.cache_read.input_tokens", "usage.cache_creation.input_tokens"],
  ...["agent.id", "agent.name", "agent.version", "agent.description"],
  ...[
    "tool.name",
    "tool.type",
    "tool.definitions",
    "tool.call.id",
    "tool.call.arguments",
    "tool.call.result",
  ],
  ...["conversation.id", "data_source.id", "workflow.name", "prompt.name", "output.type"],
  ...["input.messages", "output.messages", "system_instructions"],
];

/** Explorer field to the attribute that it shows. */
export const FIELD_ATTRIBUTES: ReadonlyMap<string, string> = new Map([
  ["service_name", "service.name"],
  ["error_type", "error.type"],
  ...genAiAttributes.map((key): [string, string] => [key.replaceAll(".", "_"), `gen_ai.${key}`]),
]);
