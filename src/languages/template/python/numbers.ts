// Exact conversions between ints, floats and digits. JavaScript's own round ties up, and Python's to even.
import { RenderError } from "../errors";
import { MAX_DIGITS } from "../limits";
import { asciiDigits } from "../syntax/literals";
import { tooMuch } from "./budget";
import { strip } from "./text";
import { cannot, numberOf, textOf, type Value } from "./values";

const INT_BOUND = 10n ** BigInt(MAX_DIGITS);

export function reserveDigits(count: number): void {
  if (count > MAX_DIGITS) throw tooMuch(`a number of more than ${MAX_DIGITS} digits`);
}

export function boundedInt(value: bigint): bigint {
  if (absolute(value) >= INT_BOUND) reserveDigits(Infinity);
  return value;
}

export function absolute(value: bigint): bigint {
  return value < 0n ? -value : value;
}

export function isNegative(value: bigint | number): boolean {
  return value < 0 || Object.is(value, -0);
}

export function finite(value: number): number {
  if (!Number.isFinite(value)) throw new RenderError("A number is out of range");
  return value;
}

export function toFloat(value: bigint | number): number {
  return typeof value === "number" ? value : finite(Number(value));
}

export function toInt(value: bigint | number): bigint {
  return typeof value === "bigint" ? value : BigInt(Math.trunc(finite(value)));
}

/** The magnitude as numerator and denominator. */
export function fraction(value: bigint | number): [bigint, bigint] {
  if (typeof value === "bigint") return [absolute(value), 1n];
  let shift = 0n;
  for (finite(value); !Number.isInteger(value); value *= 2) shift++;
  return [absolute(BigInt(value)), 1n << shift];
}

/** The float nearest to a quotient of positive ints of any size. */
export function quotient(top: bigint, bottom: bigint): number {
  const places = String(bottom).length + 60;
  return Number(`${(top * 10n ** BigInt(places)) / bottom}e-${places}`);
}

/** The magnitude times 10^places, rounded half to even. */
export function scaled(value: bigint | number, places: number): bigint {
  reserveDigits(Math.abs(places));
  let [top, bottom] = fraction(value);
  if (places >= 0) top *= 10n ** BigInt(places);
  else bottom *= 10n ** BigInt(-places);
  const whole = top / bottom;
  const twiceRest = (top % bottom) * 2n;
  return twiceRest > bottom || (twiceRest === bottom && whole % 2n === 1n) ? whole + 1n : whole;
}

export function round(value: bigint | number, places: number): bigint | number {
  if (typeof value === "bigint") {
    return places >= 0 ? value : scaled(value, places) * 10n ** BigInt(-places) * (value < 0n ? -1n : 1n);
  }
  if (!Number.isFinite(value) || places > 323) return value;
  return finite(Number(`${isNegative(value) ? "-" : ""}${scaled(value, places)}e${-places}`));
}

/** Without the white space around it and the underscores between its digits. */
function bareNumber(text: string): string {
  return text.length > 2 * MAX_DIGITS ? "" : asciiDigits(strip(text, null, "both")).toLowerCase();
}

/** Python's `int(text, base)`, or undefined. */
export function readInt(text: string, base: number): bigint | undefined {
  const [, sign, written = ""] = /^([-+]?)([a-z\d]+(?:_[a-z\d]+)*)$/.exec(bareNumber(text)) ?? [];
  const prefixed = [2, 8, 16][["0b", "0o", "0x"].indexOf(written.slice(0, 2))];
  const radix = base || (prefixed ?? 10);
  const digits = written.slice(prefixed === radix ? 2 : 0).replaceAll("_", "");
  if (!digits || radix < 2 || radix > 36) return undefined;
  let value = 0n;
  for (const digit of digits) {
    const worth = parseInt(digit, radix);
    if (Number.isNaN(worth)) return undefined;
    value = value * BigInt(radix) + BigInt(worth);
  }
  return boundedInt(sign === "-" ? -value : value);
}

/** Python's `float(value)`, or undefined. An unset value is an error. */
export function readFloat(value: Value): number | undefined {
  const number = numberOf(value);
  if (number !== undefined) return toFloat(number);
  if (typeof value === "object" && value?.type === "Undefined") throw cannot("make a number of", value);
  const text = bareNumber(textOf(value) ?? "").replace(/(?<=\d)_(?=\d)/g, "");
  if (/^[-+]?(inf|infinity|nan)$/.test(text)) return Number(text.replace(/inf.*/, "Infinity"));
  return /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/.test(text) ? Number(text) : undefined;
}
