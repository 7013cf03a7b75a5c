// What a live eval needs of a scorer, and the scorers that this code does not manage.
import type { IResolvable, ITerraformDependable } from "cdktf";
import { Construct, type IConstruct } from "constructs";
import { SCORER_TYPE, type ScorerFacts } from "../model/scorer/declaration";
import { DataEvalformScorer } from "./generated/data-evalform-scorer";
import { literal } from "./literal";
import { HIDDEN_ID, type ReferenceOptions } from "./resource";
import { refuseUnknownKeys, requireOwnAddress } from "./validation";

/** A scorer of this app or an existing one. Its properties are tokens, which the engine fills in. */
export interface IScorer extends IConstruct, ITerraformDependable {
  readonly slug: string;
  /** The latest version. */
  readonly version: number;
  readonly configHash: string;
  /** The names that a mapping can fill. */
  readonly variables: string[];
  /** All that a live eval must know of the scorer. */
  readonly ref: IResolvable;
  /** @internal Left out where only the plan can tell. */
  readonly known?: { name: string; prompt: string; facts: ScorerFacts };
}

/** @internal */
export class ExistingScorer extends Construct implements IScorer {
  private readonly source: DataEvalformScorer;

  constructor(
    scope: Construct,
    id: string,
    key: { name?: string; slug?: string },
    options: ReferenceOptions,
  ) {
    super(scope, id);
    refuseUnknownKeys(this, options, ["provider", "dependsOn"]);
    this.source = new DataEvalformScorer(this, HIDDEN_ID, { ...literal(key), ...options });
    requireOwnAddress(this, this.source, `data.${SCORER_TYPE}`);
  }

  get fqn(): string {
    return this.source.fqn;
  }

  get slug(): string {
    return this.source.slug;
  }

  get version(): number {
    return this.source.version;
  }

  get configHash(): string {
    return this.source.configHash;
  }

  get variables(): string[] {
    return this.source.variables;
  }

  get ref(): IResolvable {
    return this.source.interpolationForAttribute("ref");
  }
}
