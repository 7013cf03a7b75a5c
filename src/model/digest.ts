import stableStringify from "fast-json-stable-stringify";
import { createHash } from "node:crypto";

/** Hex SHA-256 of plain data, whatever the order of its keys. */
export function digestOf(value: unknown): string {
  return createHash("sha256").update(stableStringify(value)).digest("hex");
}
