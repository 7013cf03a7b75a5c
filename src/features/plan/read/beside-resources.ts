// What a plan does beside its resources: outputs, actions, and whatever a later engine may add.
import { isDeepStrictEqual } from "node:util";
import type { ActionInvocation, PlanJson, ResourceChange } from "../../../engine/plan-json";
import type { Action } from "../report";
import { readChange, type ReadChange } from "./change";

/** The keys of the engine's plan that we read, or that ask for nothing to be done. */
const UNDERSTOOD =
  `resource_changes resource_drift output_changes action_invocations prior_state configuration
  format_version terraform_version timestamp variables planned_values relevant_attributes
  checks applyable complete errored`.split(/\s+/);

function read(address: string, action: Action, change: ResourceChange["change"]): ReadChange[] {
  return [readChange({ address, type: "", change }, [], action) ?? []].flat();
}

function readOutput(plan: PlanJson, name: string): ReadChange[] {
  const { actions, ...sides } = plan.output_changes![name]!;
  const keys = ["before", "after", "after_unknown", "before_sensitive", "after_sensitive"] as const;
  const wrapped = Object.fromEntries(keys.map((key) => [key, { value: sides[key] }]));
  // The engine marks both sides if either is sensitive, so only the code tells that a secret comes into the open.
  if (actions[0] === "update" && sides.after_sensitive === true) {
    const sensitive = plan.configuration?.root_module?.outputs?.[name]?.sensitive === true;
    if (!sensitive || (isDeepStrictEqual(sides.before, sides.after) && !sides.after_unknown)) {
      Object.assign(wrapped.before!, { sensitive: !sensitive });
      Object.assign(wrapped.after!, { sensitive });
    }
  }
  return read(`output.${name}`, "output", { actions, before: null, after: null, ...wrapped });
}

function readInvocation(invocation: ActionInvocation): ReadChange[] {
  const trigger = invocation.lifecycle_action_trigger;
  return read(invocation.address, "invoke", {
    actions: [],
    before: null,
    after: {
      config: invocation.config_values,
      when: trigger && `${trigger.action_trigger_event} ${trigger.triggering_resource_address}`,
    },
    after_unknown: { config: invocation.config_unknown },
    after_sensitive: { config: invocation.config_sensitive },
  });
}

/** It may hold secrets whose marks we cannot read, so it is digested and not shown. */
function readStranger([key, value]: [string, unknown]): ReadChange[] {
  if (UNDERSTOOD.includes(key) || !value || (typeof value === "object" && Object.keys(value).length === 0))
    return [];
  const named = read(key, "unknown", { actions: [], before: null, after: null });
  return named.map(({ change, content }) => ({ change, content: [...content, value] }));
}

export function readBesideResources(plan: PlanJson): ReadChange[] {
  return [
    ...(plan.action_invocations ?? []).flatMap(readInvocation),
    ...Object.entries(plan).flatMap(readStranger),
    ...Object.keys(plan.output_changes ?? {}).flatMap((name) => readOutput(plan, name)),
  ];
}
