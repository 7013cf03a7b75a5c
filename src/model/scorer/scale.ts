import { quoted } from "../text";
import type { OutputSpec } from "./requests";

/** Such as `numeric 1 to 5`. A ref holds this text, so state does too. */
export function scaleText(spec: OutputSpec): string {
  if (spec.type === "numeric") return `numeric ${spec.min} to ${spec.max}`;
  return spec.type === "categorical" ? `categorical ${spec.labels.map(quoted).join(", ")}` : spec.type;
}

/** Of one that the workspace holds and we do not know, only the name of its type is read. */
export function isKnownScale({ type }: { type: string }): boolean {
  return ["numeric", "categorical", "boolean"].includes(type);
}

/** In the scorer's order. A numeric scale has none. */
export function labelsOf(spec: OutputSpec): string[] {
  return spec.type === "categorical" ? spec.labels : spec.type === "boolean" ? ["true", "false"] : [];
}
