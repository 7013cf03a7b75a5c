import { addCustomSynthesis } from "cdktf/lib/synthesize/synthesizer";
import type { Construct } from "constructs";
import { join } from "node:path";
import { EvalformProvider as GeneratedProvider } from "./generated/provider";
import { checkedSource } from "../engine/plugin/address";
import { PROVIDER_NAME, PROVIDER_SOURCE } from "../engine/plugin/identity";
import { installProvider, uninstallProvider } from "../engine/plugin/install";
import { refuseWrittenKey } from "./api-key";
import { literal } from "./literal";
import { mistake, refuseUnknownKeys } from "./validation";

export interface EvalformProviderProps {
  /**
   * A token, such as a sensitive TerraformVariable's `stringValue`. The key itself is refused, because it
   * would be written to the synthesised files.
   *
   * @default the environment variable MISTRAL_API_KEY
   */
  readonly apiKey?: string;
  /** @default the environment variable MISTRAL_SERVER_URL, else https://api.mistral.ai */
  readonly serverUrl?: string;
  /** The workspace's name or id. A key of any other is refused before any write. */
  readonly workspace?: string;
  /** Names a second provider of the stack, for another workspace. */
  readonly alias?: string;
  /**
   * The provider's source address, for the whole stack. It must end in /evalform.
   *
   * @default terraform.local/evalform/evalform
   */
  readonly source?: string;
  /**
   * Whether synth places the provider, as a Node script, in the stack. If not, the engine gets the
   * executable from a registry or a mirror.
   *
   * @default true
   */
  readonly installScript?: boolean;
}

type Installation = Pick<EvalformProviderProps, "source" | "installScript">;

/** The connection to one workspace. Synth places the provider's program and its lock entry in the stack. */
export class EvalformProvider extends GeneratedProvider {
  private readonly installation: Installation;

  constructor(scope: Construct, id: string, props: EvalformProviderProps = {}) {
    super(scope, id, literal(props));
    refuseUnknownKeys(this, props, ["apiKey", "serverUrl", "workspace", "alias", "source", "installScript"]);
    this.installation = { source: props.source, installScript: props.installScript };
    try {
      if (props.source !== undefined) checkedSource(props.source);
    } catch (error) {
      throw mistake(this, (error as Error).message);
    }
    addCustomSynthesis(this, {
      onSynthesize: ({ outdir, manifest }) => {
        const dir = join(outdir, manifest.forStack(this.cdktfStack).workingDirectory);
        const source = this.ofStack("source") ?? PROVIDER_SOURCE;
        if (this.ofStack("installScript") === false) uninstallProvider(dir, source);
        else installProvider(dir, { sources: [source], sharedIn: outdir });
      },
    });
  }

  /** A stack installs the provider once, however many of them it has. */
  private ofStack<Name extends keyof Installation>(name: Name): Installation[Name] {
    const providers = this.cdktfStack.allProviders().filter((it) => it instanceof EvalformProvider);
    const values = new Set(providers.map((it) => it.installation[name]).filter((it) => it !== undefined));
    if (values.size > 1) throw mistake(this, `The providers of a stack must agree on "${name}".`);
    return [...values][0];
  }

  /** The key is checked here, and not in a validation, so that no setter, override or flag gets past. */
  override toTerraform(): unknown {
    const config = super.toTerraform();
    refuseWrittenKey(this, config.provider[PROVIDER_NAME][0].api_key);
    config.terraform.required_providers[PROVIDER_NAME].source = this.ofStack("source") ?? PROVIDER_SOURCE;
    return config;
  }

  override toHclTerraform(): never {
    throw mistake(this, "Synthesise to JSON, the default: cdktf's HCL output gets nested attributes wrong.");
  }
}
