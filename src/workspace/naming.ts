// Slugs, timestamps and text, as the service is thought to store them.
import slugify from "@sindresorhus/slugify";
import { randomBytes } from "node:crypto";
import type { Readings } from "./readings";

export function withSuffix(stem: string): string {
  return `${stem}-${randomBytes(4).toString("hex")}`;
}

/** Short enough for a live eval to name it. */
export function newSlug(name: string): string {
  return withSuffix(slugify(name, { decamelize: false }).slice(0, 191) || "unnamed");
}

let lastMicros = 0;

/** In microseconds and never the same twice, so that timestamps sort as the writes happened. */
export function timestamp(): string {
  lastMicros = Math.max(lastMicros + 1, Date.now() * 1000);
  const micros = String(lastMicros % 1000).padStart(3, "0");
  return new Date(Math.floor(lastMicros / 1000)).toISOString().replace("Z", `${micros}Z`);
}

export function storedText(text: string, readings: Readings): string {
  return readings.text === "trimmed" ? text.trim() : text;
}

export function storedDescription(text: string | null | undefined, readings: Readings): string | null {
  if (text == null) return null;
  return storedText(text, readings) || (readings.emptyDescription === "kept" ? "" : null);
}
