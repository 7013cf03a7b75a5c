// The values of string and number tokens.
import { MAX_DIGITS } from "../limits";

type Fail = (message: string) => never;

const SIMPLE_ESCAPES = new Map(
  Object.entries({
    "\n": "",
    "\\": "\\",
    "'": "'",
    '"': '"',
    a: "\x07",
    b: "\b",
    f: "\f",
    n: "\n",
    r: "\r",
    t: "\t",
    v: "\v",
  }),
);
const ESCAPE =
  /\\([0-7]{1,3}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|N\{[A-Za-z][A-Za-z\d -]{0,90}\}|.)/gsu;

/** Python's `\xe9`, `\u20ac` or `\U0001f600`. */
export function escapeCharacter(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  const [letter, width] = code < 0x100 ? ["x", 2] : code < 0x10000 ? ["u", 4] : ["U", 8];
  return `\\${letter}${code.toString(16).padStart(width, "0")}`;
}

/** Undefined if the string names a character with `\N{…}`. */
export function stringValue(quoted: string, fail: Fail): string | undefined {
  let named = false;
  const value = quoted.slice(1, -1).replace(ESCAPE, (whole, escape: string) => {
    if (/^[0-7]/.test(escape)) return String.fromCodePoint(parseInt(escape, 8));
    // Jinja2 escapes what is not ASCII before it reads escapes, so the two backslashes pair up.
    if (escape > "\x7f") return escapeCharacter(escape);
    if (!/^[xuUN]/.test(escape)) return SIMPLE_ESCAPES.get(escape) ?? whole;
    if (escape.length === 1) fail(`Incomplete escape ${whole} in a string. Write a backslash as \\\\`);
    named ||= escape.startsWith("N");
    const code = escape.startsWith("N") ? 0 : parseInt(escape.slice(1), 16);
    return code > 0x10ffff ? fail(`${whole} is not a Unicode character`) : String.fromCodePoint(code);
  });
  return named ? undefined : value;
}

/** Python reads the digits of any script. Unicode keeps each script's in one run, from zero to nine. */
export function asciiDigits(text: string): string {
  return text.replace(/[^\P{Nd}0-9]/gu, (digit) => {
    const code = digit.codePointAt(0) ?? 0;
    let zero = code;
    while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
    return String((code - zero) % 10);
  });
}

export function integerValue(text: string, fail: Fail): bigint {
  const digits = asciiDigits(text.replaceAll("_", ""));
  return digits.length > MAX_DIGITS ? fail(`A number may have at most ${MAX_DIGITS} digits`) : BigInt(digits);
}

export function floatValue(text: string, fail: Fail): number {
  const value = Number(text.replaceAll("_", ""));
  return Number.isNaN(value) ? fail("A number with a fraction must use the digits 0 to 9") : value;
}
