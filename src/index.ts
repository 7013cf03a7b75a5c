// `evalform`, and built against cdktn, `evalform/cdktn`: the constructs.
export type { Attachment } from "./constructs/attachment";
export { LiveEval, type LiveEvalProps } from "./constructs/live-eval";
export type { ILiveEval, Pin } from "./constructs/live-eval-reference";
export { Output } from "./constructs/output";
export { Prompt } from "./constructs/prompt";
export { EvalformProvider, type EvalformProviderProps } from "./constructs/provider";
export type { ReferenceOptions } from "./constructs/resource";
export { Sampling } from "./constructs/sampling";
export { Scorer, type ScorerParams, type ScorerProps } from "./constructs/scorer";
export type { IScorer } from "./constructs/scorer-reference";
