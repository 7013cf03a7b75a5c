// One scorer of a live eval: as the user gives it, as it is synthesised, and as the checks see it.
import { Construct } from "constructs";
import { UNKNOWN, type Fields } from "../model/draft";
import type { DefinitionState } from "../model/live-eval/declaration";
import type { ScorerRef } from "../model/scorer/declaration";
import type { LiveEvalDefinitions } from "./generated/live-eval";
import { literal } from "./literal";
import { Sampling } from "./sampling";
import type { IScorer } from "./scorer-reference";
import { draftOf, mistake, refuseUnknownKeys } from "./validation";

export interface Attachment {
  readonly scorer: IScorer;
  /** For each variable of the prompt: "transcript", "input_messages", "output_messages" or an attribute. */
  readonly mapping?: Record<string, string>;
  /** @default every selected span is judged */
  readonly sampling?: Sampling;
  /**
   * Stays on this version, which must be the running or the latest one, while the scorer moves on.
   *
   * @default follows the latest version
   */
  readonly holdVersion?: number;
}

/** @internal */
export function attachmentOf(liveEval: Construct, entry: IScorer | Attachment, index: number): Attachment {
  const attachment = Construct.isConstruct(entry) ? { scorer: entry as IScorer } : (entry as Attachment);
  if (!Construct.isConstruct(attachment?.scorer) || !("ref" in attachment.scorer)) {
    const fix = "Give a Scorer, or an existing one from Scorer.fromName() or Scorer.fromSlug().";
    throw mistake(liveEval, `scorers[${index}] has no scorer. ${fix}`);
  }
  refuseUnknownKeys(liveEval, attachment, ["scorer", "mapping", "sampling", "holdVersion"]);
  if (attachment.sampling != null && !(attachment.sampling instanceof Sampling)) {
    throw mistake(
      liveEval,
      `scorers[${index}].sampling must be Sampling.probabilistic() or Sampling.attributeHash().`,
    );
  }
  return attachment;
}

/** @internal */
export function definitionOf({ scorer, mapping, sampling, holdVersion }: Attachment): LiveEvalDefinitions {
  return { scorer: scorer.ref, ...literal({ mapping, sampling: sampling?.spec, holdVersion }) };
}

/** The checks use the slug and the hash only to tell scorers apart, so the construct's own digest stands in. */
function draftRef({ node, known }: IScorer): Fields<ScorerRef> {
  return {
    slug: node.addr,
    config_hash: node.addr,
    name: known?.name ?? UNKNOWN,
    version: UNKNOWN,
    ...(known?.facts ?? { output: UNKNOWN, variables: UNKNOWN, reads_conversation: UNKNOWN }),
  };
}

/** @internal */
export function draftDefinition({
  scorer,
  mapping,
  sampling,
  holdVersion,
}: Attachment): Fields<DefinitionState> {
  return {
    scorer: draftRef(scorer),
    mapping: draftOf(mapping),
    sampling: draftOf(sampling?.spec),
    hold_version: draftOf(holdVersion),
  };
}
