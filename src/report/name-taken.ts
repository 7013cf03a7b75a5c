// The provider sees no addresses. We do, and fill them into the blocks that it offers for pasting.
import { OLD_ADDRESS, THIS_ADDRESS } from "../domain/problem";
import type { Diagnostic } from "./model";
import { storedResources, type PlanJson } from "./plan-json";

export function asksForOldAddress({ detail }: Diagnostic): boolean {
  return detail.includes(OLD_ADDRESS);
}

/** `plan` is what the engine saved before it failed. An object that its state holds has an old address. */
export function withAddresses(diagnostics: Diagnostic[], plan: PlanJson): Diagnostic[] {
  const managed = storedResources(plan).filter(({ mode }) => mode === "managed");
  const addresses = new Map(managed.map(({ address, values }) => [(values as { id?: string }).id, address]));
  return diagnostics.map((diagnostic) => {
    const { code, address, detail } = diagnostic;
    if (code === null || address === null) return diagnostic;
    const id = /^\s*id = "(.*)"$/m.exec(detail)?.[1];
    const oldAddress = (id && addresses.get(id)) || OLD_ADDRESS;
    const filled = detail.replaceAll(THIS_ADDRESS, () => address).replaceAll(OLD_ADDRESS, () => oldAddress);
    return { ...diagnostic, detail: filled };
  });
}
