// The engine writes null for what is left out, and the API may do either.

/** A copy of plain data without its null and undefined properties, at any depth. */
export function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (typeof value !== "object" || value === null) return value;
  const present = Object.entries(value).filter(([, child]) => child != null);
  return Object.fromEntries(present.map(([key, child]) => [key, withoutNulls(child)]));
}
