import { addCustomSynthesis } from "cdktf/lib/synthesize/synthesizer";
import type { Construct } from "constructs";
import { join } from "node:path";
import { EvalformProvider as GeneratedProvider } from "./generated/provider";
import { PROVIDER_NAME } from "../engine/plugin/identity";
import { installProvider } from "../engine/plugin/install";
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
}

/** The connection to one workspace. Synth places the provider's program and its lock entry in the stack. */
export class EvalformProvider extends GeneratedProvider {
  constructor(scope: Construct, id: string, props: EvalformProviderProps = {}) {
    super(scope, id, literal(props));
    refuseUnknownKeys(this, props, ["apiKey", "serverUrl", "workspace", "alias"]);
    addCustomSynthesis(this, {
      onSynthesize: ({ outdir, manifest }) =>
        installProvider(join(outdir, manifest.forStack(this.cdktfStack).workingDirectory)),
    });
  }

  /** The key is checked here, and not in a validation, so that no setter, override or flag gets past. */
  override toTerraform(): unknown {
    const config = super.toTerraform();
    refuseWrittenKey(this, config.provider[PROVIDER_NAME][0].api_key);
    return config;
  }

  override toHclTerraform(): never {
    throw mistake(this, "Synthesise to JSON, the default: cdktf's HCL output gets nested attributes wrong.");
  }
}
