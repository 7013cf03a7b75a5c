// Text as the API counts it and as we compare it.
import * as z from "zod";

/** The API counts characters, where JavaScript's `length` counts UTF-16 units. */
function characters(value: string): number {
  return value.length - (value.match(/[\u{10000}-\u{10FFFF}]/gu)?.length ?? 0);
}

export function boundedText(min: 0 | 1, max: number): z.ZodString {
  return z
    .string()
    .refine((value) => min === 0 || value.trim() !== "", "must not be empty")
    .refine((value) => value.length <= max || characters(value) <= max, {
      error: (issue) => `must have at most ${max} characters, and has ${characters(issue.input as string)}`,
    });
}

export const nameSchema = boundedText(1, 200);
export const descriptionSchema = boundedText(0, 2000);

/** Without the marks of the editor that saved it: no BOM, LF line ends, NFC. Its ends stay as written. */
export function cleanText(value: string): string {
  return value
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .normalize("NFC");
}

/** The form in which text is compared. The server may trim it, and no text is the same as empty text. */
export function normalText(value: string | null | undefined): string {
  return cleanText(value ?? "").trim();
}

export function sameText(a: string | null | undefined, b: string | null | undefined): boolean {
  return normalText(a) === normalText(b);
}

/** Code-unit order, the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** Users' text inside a message: in quotes, on one line. */
export function quoted(value: string): string {
  return JSON.stringify(value);
}
