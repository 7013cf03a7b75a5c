// REGEXP and LIKE on RE2, whose time is linear in the text whatever the pattern.
import type { RE2JS } from "re2js";

export type TextTest = (text: string) => boolean;

function re2(): typeof RE2JS {
  // Loaded on first use, because few filters need it, and by `require`, because parsing is synchronous.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return (require("re2js") as typeof import("re2js")).RE2JS;
}

export function compileRegexp(pattern: string): RE2JS {
  return re2().compile(pattern);
}

export function regexpTest(pattern: string): TextTest {
  const regexp = compileRegexp(pattern);
  return (text) => regexp.test(text);
}

export function likeTest(pattern: string): TextTest {
  // Nearly every LIKE is a prefix, a suffix or a substring.
  const [, before, core, after] = /^(%?)([^%_\\]*)(%?)$/.exec(pattern) ?? [];
  if (core !== undefined) {
    if (before && after) return (text) => text.includes(core);
    if (before) return (text) => text.endsWith(core);
    return after ? (text) => text.startsWith(core) : (text) => text === core;
  }
  const translated = pattern.replace(/\\[%_]|[^]/gu, (part) =>
    part === "%" ? ".*" : part === "_" ? "." : re2().quote(part.replace(/^\\(?=.)/, "")),
  );
  return regexpTest(`(?s)^${translated}$`);
}
