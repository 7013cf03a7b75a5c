// Adds to a change the provisioners that run with it.
import { storedResources, type PlanJson } from "../../../engine/plan-json";
import type { Provisioning } from "../../../engine/provisioners";
import type { ReadChange } from "./change";

const INSTANCE_KEY = /\[("(?:[^"\\]|\\.)*"|\d+)\]/g;

/** `steps` are the engine's actions. The digest covers their code and the values that it names. */
export function addProvisioners(
  { change, content }: ReadChange,
  steps: string[],
  plan: PlanJson,
  { provisioners, wiring }: Provisioning,
): void {
  const block = `${change.address.replace(INSTANCE_KEY, "")}.`;
  const codes = provisioners
    .filter(
      ({ owner, runsOn }) => block.startsWith(`${owner}.`) && runsOn.some((step) => steps.includes(step)),
    )
    .map(({ code }) => code);
  if (codes.length === 0) return;

  change.actions.push("provision");
  for (const code of codes) {
    // A connection may hold a password.
    const shown = code.replace(/\bconnection\W*\{[^]*/, "connection …").replace(/\s+/g, " ");
    change.fields.push({ field: "runs", before: null, after: shown });
  }
  const indirect = codes.some((code) => /\b(local|var|module)[.[]/.test(code)) ? wiring.toSorted() : [];
  const all = [...codes, ...indirect].join("\n");
  content.push(
    codes,
    indirect,
    Object.entries(plan.variables ?? {}).filter(([name]) => all.includes(`var.${name}`)),
    storedResources(plan).flatMap(({ type, name, values }) =>
      all.includes(`${type}.${name}`) ? [values] : [],
    ),
  );
}
