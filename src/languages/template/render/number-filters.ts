// The filters that give or take a number.
import { RenderError } from "../errors";
import { floatDigits } from "../python/digits";
import { absolute, readFloat, readInt, round, toInt } from "../python/numbers";
import { calculate } from "../python/operators";
import { str } from "../python/print";
import { length } from "../python/sequences";
import { takes, type Operation } from "../python/signature";
import { cannot, isTrue, numberOf, requireCount, textOf, type Value } from "../python/values";

function requireNumber(value: Value): bigint | number {
  const number = numberOf(value);
  if (number === undefined) throw cannot("take a number from", value);
  return number;
}

function int(value: Value, otherwise: Value = 0n, base: Value = 10n): Value {
  const text = textOf(value);
  const exact = text !== undefined && typeof base === "bigint" ? readInt(text, Number(base)) : undefined;
  const number = exact ?? numberOf(value) ?? readFloat(value) ?? NaN;
  return Number.isNaN(number) ||
    (text !== undefined && typeof number === "number" && !Number.isFinite(number))
    ? otherwise
    : toInt(number);
}

function roundBy(value: Value, places: Value = 0n, method: Value = "common"): Value {
  const way = textOf(method);
  if (way === "common")
    return places === null
      ? toInt(round(requireNumber(value), 0))
      : round(requireNumber(value), requireCount(places));
  if (way !== "ceil" && way !== "floor") throw new RenderError("The method must be common, ceil or floor");
  const unit = calculate("**", 10n, places);
  const shifted = requireNumber(calculate("*", requireNumber(value), unit));
  return calculate("/", typeof shifted === "bigint" ? shifted : toInt(Math[way](shifted)), unit);
}

function fileSize(value: Value, binary: Value = false): string {
  const bytes = readFloat(value) ?? Number(requireNumber(value));
  const base = isTrue(binary) ? 1024 : 1000;
  if (bytes < base) return bytes === 1 ? "1 Byte" : `${toInt(bytes)} Bytes`;
  let power = 1;
  while (power < 8 && !(bytes < base ** (power + 1))) power++;
  const unit = isTrue(binary) ? `${"KMGTPEZY".charAt(power - 1)}iB` : `${"kMGTPEZY".charAt(power - 1)}B`;
  return `${floatDigits((base * bytes) / base ** (power + 1), "f", 1)} ${unit}`;
}

const count = takes("", (value) => BigInt(length(value)));

export const NUMBER_FILTERS: Record<string, Operation> = {
  abs: takes("", (value) => {
    const number = requireNumber(value);
    return typeof number === "bigint" ? absolute(number) : Math.abs(number);
  }),
  count,
  filesizeformat: takes("binary?", fileSize),
  float: takes("default?", (value, otherwise = 0) => readFloat(value) ?? otherwise),
  int: takes("default? base?", int),
  length: count,
  round: takes("precision? method?", roundBy),
  wordcount: takes("", (value) => {
    const [text, word] = [str(value), /[\p{L}\p{N}_]+/gu];
    let words = 0;
    while (word.test(text)) words++;
    return BigInt(words);
  }),
};
