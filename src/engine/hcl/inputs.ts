// All that feeds a piece of code: through locals, variables, modules' outputs and files.
import { existsSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { ConfigFile } from "./config-file";
import { valuesIn, type Expression, type Item } from "./syntax";

export interface Piece {
  file: ConfigFile;
  item: Item;
  /** The address of the top-level block that it is part of, without instance keys. */
  owner: string;
}

export interface Inputs {
  /** The code, and the contents of the files that it reads, whatever their order and line ends. */
  texts: string[];
  /** What it refers to, such as `var.region` or `aws_instance.web`. */
  names: Set<string>;
}

/** By the name that refers to them. Modules are not told apart, so a name may lead to more than it needs. */
export type Sources = Map<string, Piece[]>;

export function childrenOf(piece: Piece, name?: string): Piece[] {
  return piece.item.children.flatMap((item) => (!name || item.words[0] === name ? { ...piece, item } : []));
}

export function sourcesIn(blocks: Piece[]): Sources {
  const sources: Sources = new Map();
  const add = (name: string, ...pieces: Piece[]): unknown =>
    sources.set(name, [...(sources.get(name) ?? []), ...pieces]);
  for (const block of blocks) {
    const [type, label] = block.item.words;
    if (type === "variable") add(`var.${label}`, ...childrenOf(block, "default"));
    if (type === "output" && block.owner.startsWith("module.")) add("module", ...childrenOf(block, "value"));
    for (const it of childrenOf(block)) {
      if (type === "locals") add(`local.${it.item.words[0]}`, it);
      if (type === "module") add(`var.${it.item.words[0]}`, it, ...childrenOf(block, "for_each"));
    }
  }
  return sources;
}

const partsOf = (it: Expression): Expression[] => [it, ...it.operands.flatMap(partsOf)];

/** A name, or its last two steps, which are the same for a resource and a data source. */
function nameOf({ kind, text, operands: [base, key] }: Expression): string | undefined {
  if (kind === "name") return text;
  return kind === "get" ? `${(base!.operands[1] ?? base!).text}.${key!.text}` : undefined;
}

/** Of a call such as `file` or `templatefile`, where the path is written out. */
function contentsOf({ kind, text, operands: [path] }: Expression, file: ConfigFile, root: string): string[] {
  if (kind !== "call" || !/^(template)?file/.test(text!) || !path) return [];
  const written = file.textOf(path).replace(/\\?"/g, "");
  const full = resolve(
    root,
    written.replace("${path.module}", () => file.dir).replace(/\$\{path\.(root|cwd)\}/, "."),
  );
  return existsSync(full) && statSync(full).isFile() ? [`${written} ${readFileSync(full, "latin1")}`] : [];
}

/** `root` is the folder in which the engine runs. */
export function inputsOf(start: Piece[], sources: Sources, root: string): Inputs {
  const [pieces, names, texts] = [new Set(start), new Set<string>(), new Set<string>()];
  for (const { file, item, owner } of pieces) {
    texts.add(`${owner} ${file.textOf(item).replace(/,$/, "")}`);
    for (const part of valuesIn(item).flatMap(partsOf)) {
      for (const text of contentsOf(part, file, root)) texts.add(text);
      const name = nameOf(part);
      if (!name || names.has(name)) continue;
      names.add(name);
      for (const piece of sources.get(name) ?? []) pieces.add(piece);
    }
  }
  return { names, texts: [...texts].map((it) => it.replaceAll("\r\n", "\n")).sort() };
}
