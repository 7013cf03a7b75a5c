// Cases in JSON Lines.
import { CaseError, type Format } from "./case";

export const jsonl: Format = {
  holdsMessages: true,
  read: (text, path) =>
    text.split("\n").flatMap((line, index) => {
      if (line.trim() === "") return [];
      const place = `${path}, line ${index + 1}`;
      try {
        return { place, fields: JSON.parse(line) as unknown };
      } catch {
        // The parser's message would quote the line, which may hold a label that is not to be shown.
        throw new CaseError(place, "this is not JSON. Each line must hold one whole case.");
      }
    }),
  write: (cases) => cases.map((one) => `${JSON.stringify(one)}\n`).join(""),
};
