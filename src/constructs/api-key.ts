// Keeps the API key out of synthesised files.
import { DefaultTokenResolver, StringConcat, TerraformStack, TerraformVariable, Tokenization } from "cdktf";
import type { Construct } from "constructs";
import { mistake } from "./validation";

/** One expression whose only quoted texts are keys, as in `jsondecode(data.a.b.text)["api-key"]`. */
const REFERENCE = /^\$\{(?:[\w.()[\]-]|\["[^"]*"\])+\}$/;

const FIX =
  "Leave apiKey out and set MISTRAL_API_KEY, or give it a data source's attribute or a sensitive TerraformVariable of this stack that has no default.";

/** Throws unless the engine alone can tell what `value` stands for. It never quotes the value. */
export function refuseWrittenKey(provider: Construct, value: unknown): void {
  if (value == null) return;
  const resolver = new DefaultTokenResolver(new StringConcat());
  const expression = String(Tokenization.resolve(value, { scope: provider, resolver, preparing: false }));
  const written =
    !REFERENCE.test(expression) ||
    /(?<![\w.-])local\./.test(expression) ||
    [...expression.matchAll(/(?<![\w.-])var\.([\w-]+)/g)].some(([, name]) => !isAskedFor(provider, name));
  if (written) throw mistake(provider, `This apiKey could end up in the synthesised files. ${FIX}`);
}

/** A default is written out, and a variable of another stack would pass through that stack's state. */
function isAskedFor(provider: Construct, name: string | undefined): boolean {
  return TerraformStack.of(provider)
    .node.findAll()
    .some((it) => it instanceof TerraformVariable && it.friendlyUniqueId === name && it.default == null);
}
