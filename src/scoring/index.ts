// The scoring engine. For each span:
//
//   const attributes = mergeAttributes(span);
//   if (selects(attributes) && isSampled(sampling, attributes)) await judge.score(config, () => prompt(attributes));
//
// where `selects` comes from `compileSelectors` and `prompt` from `compilePrompt`.
export { Judge } from "./judge";
export { judgeEndpoint, NO_JUDGE, type JudgeChoice, type JudgeEndpoint } from "./judge-endpoint";
export { OtlpError, spansFromOtlp } from "./otlp";
export { spansFromProtobuf } from "./otlp-protobuf";
export { compilePrompt } from "./prompt";
export { compileSelectors, isSampled } from "./select";
export { attributeOf, attributeText, mergeAttributes, type Attributes, type Span } from "./span";
export type { Failure, FailureKind, Score, Verdict } from "./verdict";
