// Adds to a change the provisioners that run with it.
import { storedResources, type PlanJson } from "../../../engine/plan-json";
import type { Provisioner } from "../../../engine/provisioners";
import type { ReadChange } from "./change";

const INSTANCE_KEY = /\[("(?:[^"\\]|\\.)*"|\d+)\]/g;

/** `steps` are the engine's actions. The digest covers their code and the values that reach it. */
export function addProvisioners(
  { change, content }: ReadChange,
  steps: string[],
  plan: PlanJson,
  provisioners: Provisioner[],
): void {
  const block = `${change.address.replace(INSTANCE_KEY, "")}.`;
  const running = provisioners.filter(
    ({ owner, runsOn }) => block.startsWith(`${owner}.`) && steps.includes(runsOn),
  );
  if (running.length > 0) change.actions.push("provision");
  for (const { shown, isOverride, texts, names } of running) {
    change.fields.push({ field: isOverride ? "runs instead" : "runs", before: null, after: shown });
    content.push(
      shown,
      texts,
      Object.entries(plan.variables ?? {}).filter(([name]) => names.has(`var.${name}`)),
      storedResources(plan).flatMap(({ type, name, values }) =>
        names.has(`${type}.${name}`) ? [values] : [],
      ),
    );
  }
}
