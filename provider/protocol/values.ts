// Between the engine's msgpack and plain values.
import { Decoder, Encoder, ExtData } from "@msgpack/msgpack";
import { UNKNOWN } from "../../src/model/draft";
import type { ValueType } from "../../src/model/schema";

/** A value as msgpack holds it: strings are bytes, and a number may be an integer, a float or digits. */
export type Wire = unknown;

// Raw strings, because the library's own decoding would drop a prompt's BOM, and the plan must echo it.
const decoder = new Decoder({ rawStrings: true, useBigInt64: true });
const encoder = new Encoder();
const WIRE_UNKNOWN = new ExtData(0, Uint8Array.of(0));

export function unpack(value: { msgpack: Uint8Array } | undefined): Wire {
  return value?.msgpack.length ? decoder.decode(value.msgpack) : null;
}

function textOf(wire: Wire): string {
  return wire instanceof Uint8Array
    ? Buffer.from(wire.buffer, wire.byteOffset, wire.length).toString()
    : String(wire);
}

function mapMembers(
  value: object,
  type: Exclude<ValueType, string>,
  convert: (member: unknown, type: ValueType, key: string | number) => unknown,
): unknown {
  if (type[0] === "list") return (value as unknown[]).map((member, index) => convert(member, type[1], index));
  const members = value as Record<string, unknown>;
  return Object.fromEntries(
    type[0] === "object"
      ? Object.entries(type[1]).map(([key, memberType]) => [key, convert(members[key], memberType, key)])
      : Object.entries(members).map(([key, member]) => [key, convert(member, type[1], key)]),
  );
}

export function fromWire(wire: Wire, type: ValueType): unknown {
  if (wire == null) return null;
  // Any extension is an unknown: plain, or refined with what the engine knows of it.
  if (wire instanceof ExtData) return UNKNOWN;
  if (type === "string") return textOf(wire);
  if (type === "number") return typeof wire === "number" ? wire : Number(textOf(wire));
  return type === "bool" ? wire : mapMembers(wire, type, fromWire);
}

/**
 * The engine's numbers are finer than doubles: it would not know `100/3` again after a round trip. So
 * a number that `originals` hold at the same place goes back exactly as it came.
 */
function toWire(value: unknown, type: ValueType, originals: Wire[]): Wire {
  if (value == null) return null;
  if (value === UNKNOWN) return WIRE_UNKNOWN;
  if (type === "number") {
    const original = originals.find((wire) => fromWire(wire, type) === value);
    if (typeof original === "number") return original;
    return original === undefined && Number.isSafeInteger(value) ? value : textOf(original ?? value);
  }
  if (typeof type === "string") return value;
  return mapMembers(value, type, (member, memberType, key) =>
    toWire(
      member,
      memberType,
      originals.map((wire) => (wire as Record<string, Wire> | null)?.[key]),
    ),
  );
}

export function pack(value: unknown, type: ValueType, originals: Wire[] = []): { msgpack: Uint8Array } {
  return { msgpack: encoder.encode(toWire(value, type, originals)) };
}
