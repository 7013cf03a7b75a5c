// A case's label, as people write it, on the scale of its scorer.
import type { OutputSpec } from "../../../model/scorer/requests";
import { quoted } from "../../../model/text";
import { CaseError, folded, truthOf, type Case } from "./case";

/** With a decimal point or comma. Undefined for anything else. */
function numberOf(text: string): number | undefined {
  const plain = text.replace("−", "-").replace(",", ".");
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : undefined;
}

/** From the strictest on. A spreadsheet writes TRUE for true, and 1 for 1.0. */
const READINGS: ((text: string) => unknown)[] = [(text) => text, folded, numberOf, truthOf];

function labelOf(written: string, labels: string[]): string | undefined {
  for (const reading of READINGS) {
    const meant = reading(written);
    const [label, other] = labels.filter((candidate) => meant !== undefined && reading(candidate) === meant);
    if (label !== undefined) return other === undefined ? label : undefined;
  }
  return undefined;
}

/** A number for a numeric scale, and else one of its labels. A `secret` scale is not quoted. */
export function expectedOf(
  { expected, place, id }: Case,
  spec: OutputSpec,
  secret: boolean,
): number | string {
  const written = String(expected).trim();
  const refuse = (rule: string): never => {
    const cause = secret ? "a result that the scorer does not give." : `${quoted(written)}, ${rule}.`;
    throw new CaseError(place, `case ${quoted(id)} expects ${cause}`);
  };
  if (spec.type === "boolean")
    return String(truthOf(written) ?? refuse("but the scorer gives true or false"));
  if (spec.type === "categorical") {
    const labels = spec.labels.map(quoted).join(", ");
    return labelOf(written, spec.labels) ?? refuse(`but the scorer's labels are ${labels}`);
  }
  const fits = (value = NaN): boolean => value >= spec.min && value <= spec.max;
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(written) && fits(Number(written.replace(",", ""))))
    refuse("where the comma may mark thousands or decimals. Leave it out, or write a point");
  const value = numberOf(written);
  return fits(value) ? value! : refuse(`but the scorer gives a number from ${spec.min} to ${spec.max}`);
}
