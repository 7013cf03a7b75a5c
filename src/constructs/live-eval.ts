import { TerraformIterator, Token, type IResolvable, type TerraformResource } from "cdktf";
import type { Construct } from "constructs";
import { checkLiveEval } from "../model/live-eval/checks";
import { LIVE_EVAL_TYPE } from "../model/live-eval/declaration";
import { LiveEval as LiveEvalResource, type LiveEvalSelectors } from "./generated/live-eval";
import { attachmentOf, definitionOf, draftDefinition, type Attachment } from "./attachment";
import { ExistingLiveEval, type ILiveEval, type Pin } from "./live-eval-reference";
import { literal } from "./literal";
import {
  EvalformResource,
  HIDDEN_ID,
  RESOURCE_KEYS,
  type ReferenceOptions,
  type ResourceProps,
} from "./resource";
import type { IScorer } from "./scorer-reference";
import { draftOf, failOn, mistake, refuseUnknownKeys, requireOwnAddress } from "./validation";

export interface LiveEvalProps extends ResourceProps {
  /**
   * Which spans to judge. Of several filters, a span must match one; `undefined` matches all.
   *
   * @default every span
   */
  readonly filter?: string | (string | undefined)[];
  /** At least one. A scorer that needs no mapping and no sampling can stand alone. */
  readonly scorers: (IScorer | Attachment)[];
  /**
   * Set it, and a pause or a resume made in Studio is undone by the next apply.
   *
   * @default created running; a pause made in Studio is left alone
   */
  readonly enabled?: boolean | IResolvable;
}

/** Runs scorers on the production spans that its filter selects. */
export class LiveEval extends EvalformResource implements ILiveEval {
  /** For the matchers of CDKTF's tests, such as `toHaveResource` and `toHaveDataSource`. */
  static readonly tfResourceType: string = LIVE_EVAL_TYPE;

  /** A live eval that is managed elsewhere, by its exact name. */
  static fromName(scope: Construct, id: string, name: string, options: ReferenceOptions = {}): ILiveEval {
    return new ExistingLiveEval(scope, id, { name }, options);
  }

  /** The same by its identifier in the API. */
  static fromId(scope: Construct, id: string, liveEvalId: string, options: ReferenceOptions = {}): ILiveEval {
    return new ExistingLiveEval(scope, id, { id: liveEvalId }, options);
  }

  readonly resource: TerraformResource;
  private readonly generated: LiveEvalResource;
  private readonly scorers: IScorer[];

  constructor(scope: Construct, id: string, props: LiveEvalProps) {
    super(scope, id);
    refuseUnknownKeys(this, props, [...RESOURCE_KEYS, "filter", "scorers", "enabled"]);
    const { name, description, allow, filter, scorers, enabled, ...meta } = props;
    if (!Array.isArray(scorers)) throw mistake(this, "scorers must be a list.");
    const attachments = scorers.map((entry, index) => attachmentOf(this, entry, index));
    this.scorers = attachments.map(({ scorer }) => scorer);
    const shared = { name, description, allow, enabled, selectors: selectorsOf(filter) };

    this.resource = this.generated = new LiveEvalResource(this, HIDDEN_ID, {
      ...literal(shared),
      definitions: attachments.map(definitionOf),
      ...meta,
    });
    requireOwnAddress(this, this.resource, LIVE_EVAL_TYPE);

    const input = { ...(draftOf(shared) as object), definitions: attachments.map(draftDefinition) };
    const promptOf = (hash: string): string | undefined =>
      this.scorers.find(({ node }) => node.addr === hash)?.known?.prompt;
    failOn(this, checkLiveEval(input as Parameters<typeof checkLiveEval>[0], { promptOf }));
  }

  get id(): string {
    return this.generated.id;
  }

  get slug(): string {
    return this.generated.slug;
  }

  /** Whether it is judging, as observed. */
  get running(): IResolvable {
    return this.generated.running;
  }

  get pins(): IResolvable {
    return this.generated.interpolationForAttribute("pins");
  }

  /** What this live eval runs of one of its scorers. */
  pin(scorer: IScorer): Pin {
    const index = this.scorers.indexOf(scorer);
    if (index < 0) throw mistake(this, `${scorer.node.path} is not among its scorers.`);
    const { scorerSlug, scorerVersion, configHash, evaluationName } = this.generated.pins.get(index);
    return { scorerSlug, scorerVersion, configHash, evaluationName };
  }

  /** The name under which dashboards find the results of one of its scorers. */
  evaluationName(scorer: IScorer): string {
    return this.pin(scorer).evaluationName;
  }
}

function selectorsOf(filter: LiveEvalProps["filter"]): LiveEvalSelectors[] | IResolvable {
  if (!Array.isArray(filter)) return [{ filter }];
  if (!Token.isUnresolved(filter)) return filter.map((one) => ({ filter: one }));
  const filters = TerraformIterator.fromList(filter as string[]);
  return filters.dynamic({ filter: filters.value });
}
