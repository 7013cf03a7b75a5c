// Cases in a YAML list.
import { isAlias, isScalar, isSeq, LineCounter, parseDocument, stringify, visit } from "yaml";
import type { Alias, Document } from "yaml";
import { CaseError, folded, type Format } from "./case";

/** YAML would make 7 of an id 007, and 1.1 of an answer 1.10. */
const TEXTS = ["id", "input", "output", "content", "expected"];
/** Enough for every case to share an anchor, and too few for anchors that multiply each other. */
const MOST_ALIASES = 50_000;

/** The library would search all earlier aliases for each one's anchor. It still counts them against the limit. */
function linkAliases(document: Document): void {
  const anchors = new Map<string, NonNullable<ReturnType<Alias["resolve"]>>>();
  visit(document, {
    Node(_, node) {
      if (!isAlias(node)) return void (node.anchor && anchors.set(node.anchor, node));
      const [anchor, resolve] = [anchors.get(node.source), node.resolve.bind(node)];
      node.resolve = (_, context) =>
        context
          ? resolve(document, Object.assign(context, { aliasResolveCache: anchor ? [anchor] : [] }))
          : anchor;
    },
  });
}

export const yaml: Format = {
  holdsMessages: true,
  read(text, path) {
    const lineCounter = new LineCounter();
    const placeOf = (offset: number): string => `${path}, line ${lineCounter.linePos(offset).line}`;
    const document = parseDocument(text, { lineCounter, merge: true, prettyErrors: false });
    const [fault] = [...document.errors, ...document.warnings];
    if (fault?.code === "MULTIPLE_DOCS")
      throw new CaseError(placeOf(fault.pos[0]), "write one list, not several documents.");
    if (fault) {
      const hint = /^ *\t|^[^\n]*[-:]\u00a0/m.test(text)
        ? " Only plain spaces may indent or follow a colon, not tabs or no-break spaces."
        : "";
      throw new CaseError(placeOf(fault.pos[0]), `this is not valid YAML: ${fault.message}.${hint}`);
    }
    const list = document.contents;
    if (list === null) return [];
    if (!isSeq(list))
      throw new CaseError(path, 'the file must be a list, in which each case starts with "- ".');
    visit(list, {
      Pair(_, { key, value }) {
        const name = isScalar(key) ? folded(String(key.value)) : "";
        if (name === "variables" || name === "attributes") return visit.SKIP;
        if (TEXTS.includes(name) && isScalar(value) && value.value !== null) value.value = value.source;
        return undefined;
      },
    });
    linkAliases(document);
    const all = document.toJS({ maxAliasCount: MOST_ALIASES }) as unknown[];
    return list.items.map((item, index) => ({ place: placeOf(item.range[0]), fields: all[index] }));
  },
  write: (cases) => stringify(cases, { nullStr: "", lineWidth: 0, aliasDuplicateObjects: false }),
};
