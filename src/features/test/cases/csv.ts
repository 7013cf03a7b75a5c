// Cases in a table, as spreadsheets save it.
import { CsvError, parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { attributeText, type AttributeValue } from "../../../judging/spans/span";
import { quoted } from "../../../model/text";
import { CaseError, folded, type Entry, type Format, type NewCase } from "./case";

const COLUMNS = ["id", "input", "output", "expected", "required", "note"];
const SEPARATORS = [",", ";", "\t", "|"];
/** The apostrophe that keeps a cell from being a formula. */
const FORMULA_GUARD = /^'(?=[=+\-@\t\r＝＋－＠])/;

interface Table {
  separator: string;
  /** Our own in lower case, and others as written. */
  columns: string[];
  /** Numbered as a spreadsheet shows them. */
  rows: { place: string; cells: string[] }[];
}

/** The header is the first line that names `expected` among other columns. What stands above it is a title. */
function findHeader(lines: string[], path: string): { index: number; separator: string } {
  for (const [index, line] of lines.entries()) {
    const separator = SEPARATORS.find((candidate) => {
      const names = line.split(candidate).map((cell) => folded(cell.replaceAll('"', "")));
      return names.includes("expected") && names.filter(Boolean).length > 1;
    });
    if (separator) return { index, separator };
  }
  throw new CaseError(
    path,
    'no row names a column "expected". The header must read like id,input,output,expected.',
  );
}

function tableOf(text: string, path: string): Table {
  const lines = text.split("\n");
  const { index, separator } = findHeader(lines, path);
  const placeOf = (record: number): string => `${path}, row ${index + record + 1}`;
  let records: string[][];
  try {
    records = parse(lines.slice(index).join("\n"), {
      delimiter: separator,
      relax_column_count: true,
      trim: true,
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const advice = 'Put a cell that holds a quote in quotes, and double the quote: "a 5"" screen".';
    throw new CaseError(placeOf(Number(error.records)), `a quote is out of place or not closed. ${advice}`);
  }
  const [header, ...rows] = records.map((cells, record) => ({
    place: placeOf(record),
    cells: cells.map((cell) => cell.trim().replace(FORMULA_GUARD, "")),
  }));
  const columns = header!.cells.map((name) => (COLUMNS.includes(folded(name)) ? folded(name) : name));
  const seen = new Set<string>();
  const twice = columns.find((name) => name && seen.size === seen.add(name).size);
  if (twice) throw new CaseError(header!.place, `there are two columns ${quoted(twice)}.`);
  return { separator, columns, rows: rows.filter(({ cells }) => cells.some(Boolean)) };
}

/** A prompt may compute with it or branch on it. A number that would print differently, such as 007, stays text. */
function typed(cell: string): AttributeValue {
  if (/^(true|false)$/i.test(cell)) return folded(cell) === "true";
  return /^-?\d+(\.\d+)?$/.test(cell) && String(Number(cell)) === cell ? Number(cell) : cell;
}

function entryOf({ place, cells }: Table["rows"][number], { columns, separator }: Table): Entry {
  if (cells.length > columns.length || cells.length <= columns.indexOf("expected")) {
    const advice = `Put a cell that holds ${quoted(separator)} or a line end in quotes.`;
    throw new CaseError(
      place,
      `the header has ${columns.length} cells, and this row ${cells.length}. ${advice}`,
    );
  }
  const filled = cells.flatMap((cell, index) => (cell ? [{ name: columns[index]!, cell, index }] : []));
  const nameless = filled.find(({ name }) => !name);
  if (nameless)
    throw new CaseError(place, `column ${nameless.index + 1} has a value, and no name in the header.`);
  const ours = filled.filter(({ name }) => COLUMNS.includes(name));
  const others = (dotted: boolean): object =>
    Object.fromEntries(
      filled
        .filter(({ name }) => !COLUMNS.includes(name) && name.includes(".") === dotted)
        .map(({ name, cell }) => [name, typed(cell)]),
    );
  const fields = Object.fromEntries(ours.map(({ name, cell }) => [name, cell]));
  return { place, fields: { ...fields, variables: others(false), attributes: others(true) } };
}

function cellsOf({ id, input, output, note, attributes = {} }: NewCase): Map<string, string> {
  const others = Object.entries(attributes).map(([name, value]) => [name, attributeText(value)] as const);
  const all = [...Object.entries({ id, input, output, note }), ...others];
  return new Map(all.flatMap(([name, cell]) => (cell?.trim() ? [[name, cell.trim()]] : [])));
}

export function csv(usualSeparator: string): Format {
  return {
    holdsMessages: false,
    read(text, path) {
      if (text.trim() === "") return [];
      const table = tableOf(text, path);
      return table.rows.map((row) => entryOf(row, table));
    },
    write(cases, existing, path) {
      const rows = cases.map(cellsOf);
      const needed = [...new Set(rows.flatMap((row) => [...row.keys()]))];
      const table = existing.trim() === "" ? null : tableOf(existing, path);
      const columns = table?.columns ?? [...new Set([...COLUMNS, ...needed])];
      const missing = needed.filter((name) => name !== "note" && !columns.includes(name));
      if (missing.length > 0)
        throw new CaseError(
          path,
          `the new cases need more columns. Add to the header: ${missing.join(", ")}.`,
        );
      const records = rows.map((row) => columns.map((name) => row.get(name) ?? ""));
      return stringify(table ? records : [columns, ...records], {
        delimiter: table?.separator ?? usualSeparator,
        escape_formulas: true,
        // A spreadsheet that splits at another separator must not find a formula behind one.
        quoted_match: /[,;\t\r\n]/,
        // Without it, Excel does not read UTF-8.
        bom: existing === "",
      });
    },
  };
}
