import { quoted } from "../text";
import type { OutputSpec } from "./requests";

/** Such as `numeric 1 to 5`. A ref holds this text, so state does too. */
export function scaleText(spec: OutputSpec): string {
  if (spec.type === "numeric") return `numeric ${spec.min} to ${spec.max}`;
  return spec.type === "boolean" ? "boolean" : `categorical ${spec.labels.map(quoted).join(", ")}`;
}
