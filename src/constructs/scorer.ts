import type { IResolvable, TerraformResource } from "cdktf";
import type { Construct } from "constructs";
import { checkScorer } from "../model/scorer/checks";
import { isKnown, type Fields } from "../model/draft";
import { isError, type Problem } from "../model/problem";
import { factsOf } from "../model/scorer/ref";
import { SCORER_TYPE, type ScorerInput } from "../model/scorer/declaration";
import { say } from "../model/words";
import { Scorer as ScorerResource, scorerParamsToTerraform } from "./generated/scorer";
import { literal } from "./literal";
import { Output } from "./output";
import { Prompt } from "./prompt";
import {
  EvalformResource,
  HIDDEN_ID,
  RESOURCE_KEYS,
  type ReferenceOptions,
  type ResourceProps,
} from "./resource";
import { ExistingScorer, type IScorer } from "./scorer-reference";
import { draftOf, failOn, mistake, refuseUnknownKeys, requireOwnAddress } from "./validation";

/** What is left out takes the model's default. */
export interface ScorerParams {
  /** From 0 to 1.5. */
  readonly temperature?: number;
  /** Above 0 and at most 1. */
  readonly topP?: number;
  readonly maxTokens?: number;
  readonly randomSeed?: number;
}

export interface ScorerProps extends ResourceProps {
  /** A chat model that the workspace can call, such as "mistral-small-latest". */
  readonly model: string;
  /** A Jinja2 template of up to 20,000 characters. It is all that the judge reads. */
  readonly prompt: Prompt | string;
  readonly output: Output;
  readonly params?: ScorerParams;
}

/** An LLM judge. A change of its model, prompt, output or params makes a new version. */
export class Scorer extends EvalformResource implements IScorer {
  /** For the matchers of CDKTF's tests, such as `toHaveResource` and `toHaveDataSource`. */
  static readonly tfResourceType: string = SCORER_TYPE;

  /** A scorer that is managed elsewhere, or a built-in one. */
  static fromSlug(scope: Construct, id: string, slug: string, options: ReferenceOptions = {}): IScorer {
    return new ExistingScorer(scope, id, { slug }, options);
  }

  /** The same by exact name, which only one scorer of the workspace may have. */
  static fromName(scope: Construct, id: string, name: string, options: ReferenceOptions = {}): IScorer {
    return new ExistingScorer(scope, id, { name }, options);
  }

  readonly resource: TerraformResource;
  /** @internal */
  readonly known: IScorer["known"];
  private readonly generated: ScorerResource;

  constructor(scope: Construct, id: string, props: ScorerProps) {
    super(scope, id);
    refuseUnknownKeys(this, props, [...RESOURCE_KEYS, "model", "prompt", "output", "params"]);
    const { name, description, allow, model, prompt, output, params, ...meta } = props;
    refuseUnknownKeys(this, params, ["temperature", "topP", "maxTokens", "randomSeed"]);
    if (!(output instanceof Output)) {
      throw mistake(this, "output must be Output.numeric(), Output.categorical() or Output.boolean().");
    }
    const text = prompt instanceof Prompt ? prompt.text : prompt;
    const shared = { name, description, allow, model };

    this.resource = this.generated = new ScorerResource(this, HIDDEN_ID, {
      ...literal({ ...shared, promptTemplate: text, outputSpec: output.spec, params }),
      ...meta,
    });
    requireOwnAddress(this, this.resource, SCORER_TYPE);

    const input = draftOf({
      ...shared,
      prompt_template: text,
      output_spec: output.spec,
      params: scorerParamsToTerraform(params),
    }) as Fields<ScorerInput>;
    const problems = checkScorer(input).map((problem) => withFile(problem, prompt));
    failOn(this, problems);
    if (isKnown<ScorerInput>(input) && !problems.some(isError)) {
      this.known = { name, prompt: text, facts: factsOf(input) };
    }
  }

  get slug(): string {
    return this.generated.slug;
  }

  get version(): number {
    return this.generated.version;
  }

  get configHash(): string {
    return this.generated.configHash;
  }

  get variables(): string[] {
    return this.generated.variables;
  }

  get ref(): IResolvable {
    return this.generated.interpolationForAttribute("ref");
  }
}

function withFile(problem: Problem, prompt: Prompt | string): Problem {
  if (problem.path[0] !== "prompt_template" || !(prompt instanceof Prompt)) return problem;
  return { ...problem, detail: say`${problem.detail}\nThe prompt is in ${prompt.path}.` };
}
