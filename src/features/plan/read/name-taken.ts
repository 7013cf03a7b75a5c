// The provider sees no addresses. We do, and fill them into the blocks that it offers for pasting.
import { OLD_ADDRESS, THIS_ADDRESS } from "../../../model/problem";
import type { Diagnostic } from "../../../engine/diagnostic";
import { storedResources, type PlanJson } from "../../../engine/plan-json";

/** The `moved` block and the sentence before it. */
const MOVE_ADVICE = /^.*\n\n {2}moved \{[^}]*\}\n+/m;

/**
 * `plan` is what the engine saved before it failed, if it did. An object has an old address only if the
 * state holds it.
 */
export function withAddresses(diagnostics: Diagnostic[], plan: PlanJson | null): Diagnostic[] {
  const managed = storedResources(plan ?? {}).filter(({ mode }) => mode === "managed");
  const addresses = new Map(managed.map(({ address, values }) => [(values as { id?: string }).id, address]));
  return diagnostics.map((diagnostic) => {
    const { code, address, detail } = diagnostic;
    if (code === null || address === null) return diagnostic;
    const id = /^\s*id = "(.*)"$/m.exec(detail)?.[1];
    const oldAddress = id && addresses.get(id);
    const filled = (plan && !oldAddress ? detail.replace(MOVE_ADVICE, "") : detail)
      .replaceAll(THIS_ADDRESS, () => address)
      .replaceAll(OLD_ADDRESS, () => oldAddress || OLD_ADDRESS);
    return { ...diagnostic, detail: filled };
  });
}
