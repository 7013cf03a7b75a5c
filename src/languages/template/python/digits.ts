// A float's magnitude in each of Python's notations.
import { isNegative, reserveDigits, scaled } from "./numbers";

function exponentSuffix(exponent: number): string {
  return `e${exponent < 0 ? "-" : "+"}${String(Math.abs(exponent)).padStart(2, "0")}`;
}

function withPoint(digits: string, places: number): string {
  const padded = digits.padStart(places + 1, "0");
  return places === 0 ? padded : `${padded.slice(0, -places)}.${padded.slice(-places)}`;
}

function fixed(value: number, places: number): string {
  return withPoint(String(scaled(value, places)), places);
}

function significant(value: number, count: number): { digits: string; exponent: number } {
  reserveDigits(count);
  if (value === 0) return { digits: "0".repeat(count), exponent: 0 };
  const exponent = Number(value.toExponential(100).split("e")[1]);
  const digits = String(scaled(value, count - 1 - exponent));
  // Rounding 9.99 gives one digit more.
  return { digits: digits.slice(0, count), exponent: exponent + digits.length - count };
}

function scientific(value: number, places: number): string {
  const { digits, exponent } = significant(value, places + 1);
  return withPoint(digits, places) + exponentSuffix(exponent);
}

/** `g`, or with `pointed` the notation of a precision without a type, which always shows a fraction. */
function general(value: number, precision: number, keepZeros: boolean, pointed: boolean): string {
  const { exponent } = significant(value, precision);
  const isFixed = exponent >= -4 && exponent < precision - Number(pointed);
  const text = isFixed ? fixed(value, precision - 1 - exponent) : scientific(value, precision - 1);
  const short = keepZeros
    ? text
    : text.replace(/\.(\d*[1-9])?0*/, (_, kept?: string) => (kept ? `.${kept}` : ""));
  return pointed && isFixed && !short.includes(".") ? `${short}.0` : short;
}

function shortest(value: number): string {
  const [digits, exponent] = Math.abs(value).toExponential().split("e");
  if (Number(exponent) < -4 || Number(exponent) >= 16) return `${digits}${exponentSuffix(Number(exponent))}`;
  return `${Math.abs(value)}${Number.isInteger(value) ? ".0" : ""}`;
}

/** Without its sign. `type` is e, f, g or empty, and `alternate` is the `#` flag. */
export function floatDigits(value: number, type: string, precision?: number, alternate = false): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "nan" : "inf";
  let text: string;
  if (type === "f") text = fixed(value, precision ?? 6);
  else if (type === "e") text = scientific(value, precision ?? 6);
  else if (type === "" && precision === undefined) text = shortest(value);
  else text = general(value, Math.max(precision ?? 6, 1), alternate, type === "");
  return alternate && !text.includes(".") ? text.replace(/(?=e)|$/, ".") : text;
}

export function floatText(value: number): string {
  return (isNegative(value) ? "-" : "") + floatDigits(value, "");
}
