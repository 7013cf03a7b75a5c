// What Scorer and LiveEval have in common.
import {
  TerraformElement,
  type ITerraformDependable,
  type TerraformProvider,
  type TerraformResource,
  type TerraformResourceLifecycle,
} from "cdktf";
import { Construct } from "constructs";
import { literal } from "./literal";

/** cdktf leaves a child with this id out of addresses, which keeps them readable: `evalform_scorer.tone`. */
export const HIDDEN_ID = "Default";

export interface ReferenceOptions {
  /** @default the EvalformProvider without an alias */
  readonly provider?: TerraformProvider;
  /** What the engine must apply first. A live eval waits for its scorers without this. */
  readonly dependsOn?: ITerraformDependable[];
}

export interface ResourceProps extends ReferenceOptions {
  /** Up to 200 characters. No other of its kind in the workspace may have it. */
  readonly name: string;
  /** Up to 2,000 characters. */
  readonly description?: string;
  /** Codes of checks whose findings are accepted knowingly, such as "all-traffic". */
  readonly allow?: string[];
  /** The engine's lifecycle settings, such as `preventDestroy`. */
  readonly lifecycle?: TerraformResourceLifecycle;
}

/** @internal */
export const RESOURCE_KEYS = ["name", "description", "allow", "provider", "dependsOn", "lifecycle"] as const;

/**
 * A top-level block. cdktf's own `importFrom` and `moveFromId` are not used: they start `terraform` to ask
 * its version, once for each import, and fail where OpenTofu is the only engine.
 */
class Block extends TerraformElement {
  constructor(
    scope: Construct,
    private readonly kind: "import" | "moved" | "removed",
    private readonly body: () => object,
  ) {
    super(scope, `${kind}-${scope.node.children.length}`);
  }

  override toTerraform(): object {
    return { [this.kind]: [this.body()] };
  }
}

export abstract class EvalformResource extends Construct implements ITerraformDependable {
  /** The generated resource underneath, for `addOverride` and the like. */
  abstract readonly resource: TerraformResource;

  /**
   * Takes an object out of this stack's state and leaves it in the workspace, so that another stack can import it.
   * Give the address of the construct that you removed, as in `evalform_live_eval.refunds`.
   */
  static forget(stack: Construct, address: string): void {
    new Block(stack, "removed", () => ({ from: address, lifecycle: { destroy: false } }));
  }

  /** Lets this stand in another resource's `dependsOn`. */
  get fqn(): string {
    return this.resource.fqn;
  }

  /** Takes over an object that exists already, by its id or its exact name. Importing sends no write. */
  importFrom(idOrName: string): void {
    new Block(this, "import", () => ({ to: this.address, id: literal(idOrName) }));
  }

  /** Keeps the object when its construct's id changes. Give the old address, as in `evalform_scorer.tone`. */
  moveFromId(oldAddress: string): void {
    new Block(this, "moved", () => ({ from: oldAddress, to: this.address }));
  }

  private get address(): string {
    return `${this.resource.terraformResourceType}.${this.resource.friendlyUniqueId}`;
  }
}
