// Parses each template and filter once, although the engine asks about every resource several times.
import { LRUCache } from "lru-cache";
import { FilterError, parseFilter, type Filter } from "../languages/filter";
import { parseTemplate, TemplateError, type Template } from "../languages/template";
import { cleanText } from "./text";

function remembered<T extends object, E extends Error>(
  parse: (source: string) => T,
  Fault: new (...args: never[]) => E,
): (source: string) => T | E {
  const cache = new LRUCache<string, T | E>({
    max: 4096,
    memoMethod: (source) => {
      try {
        return parse(source);
      } catch (error) {
        if (error instanceof Fault) return error;
        throw error;
      }
    },
  });
  return (source) => cache.memo(source);
}

export const templateOf: (source: string) => Template | TemplateError = remembered(
  (source) => parseTemplate(cleanText(source)),
  TemplateError,
);

export const filterOf: (source: string) => Filter | FilterError = remembered(parseFilter, FilterError);
