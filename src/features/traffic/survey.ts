// What lies beside the selected spans: where conversations are, and how spans nest. Both are kept small.
import { createHash } from "node:crypto";
import { conversationOf, filterFor, wordsOf } from "../../judging/spans/conversation";
import { CONVENTIONS, sideOf, type Convention } from "../../model/conventions";
import { attributeText, mergeAttributes, type Attributes, type SpanData } from "../../judging/spans/span";
import type { SpanIndex } from "../../judging/spans/span-index";
import { Specimen } from "./reading";

/** Parents are looked for among this many spans, from the start. */
const RELATED_SPANS = 5_000;
/** Traffic that shows no parent in this many is left alone until it does. */
const FLAT_SPANS = 200;
const MAX_GENERATIONS = 32;
/** Of a trace's id and a span's together. */
const ID_LENGTH = 48;
/** For each service and convention. */
const EXAMPLES = 20;
const MAX_EXAMPLE_CHARACTERS = 4_000_000;
const LONG_VALUE = 500;
/** Not worth parsing for a comparison. */
const HUGE_VALUE = 20_000;

interface Relative {
  parent: string;
  /** The slots of the attributes that it has. */
  slots: number[];
  /** For a span with a conversation: a filter for its like. */
  filter?: string;
  /** If it is also selected: hashes of its input and of its answer. */
  marks?: string[];
}

/** A span that holds a conversation, without its long values. */
export interface Example {
  specimen: Specimen;
  filter: string;
}

/** An agent's output lists its steps before the answer, so only the end is compared. */
function marksOf(attributes: Attributes): string[] {
  const texts = { system: "", input: "", output: "" };
  for (const key in attributes) {
    const side = sideOf(key);
    if (!side) continue;
    const value = attributes[key];
    texts[side] += typeof value === "string" && value.length > HUGE_VALUE ? value : wordsOf(attributes, key);
  }
  const { input, output } = texts;
  return [input && `${input.length} ${input.slice(-LONG_VALUE)}`, output.slice(-LONG_VALUE)]
    .filter(Boolean)
    .map((text) => createHash("sha1").update(text).digest("base64"));
}

/** `G` is a group of filters. */
export class Survey<G> {
  readonly examples: Example[] = [];
  private readonly relatives = new Map<string, Relative>();
  private readonly selected = new Map<G, Relative[]>();
  private readonly markers: number[];
  private readonly service: number;
  private readonly exampleCounts = CONVENTIONS.map(() => new Map<unknown, number>());
  private exampleCharacters = 0;
  private relativesWanted = FLAT_SPANS;

  constructor(private readonly index: Pick<SpanIndex<G>, "row" | "slotOf">) {
    this.markers = CONVENTIONS.map(({ marker }) => index.slotOf(marker));
    this.service = index.slotOf("service.name");
  }

  /** To be called with the span that the index has just read. */
  add(span: SpanData, selectedBy: G[]): void {
    const { row } = this.index;
    let place = 0;
    while (place < this.markers.length && !row[this.markers[place]!]) place++;
    const convention = CONVENTIONS[place];
    if (convention && this.exampleCharacters < MAX_EXAMPLE_CHARACTERS) {
      const count = this.exampleCounts[place]!.get(row[this.service]) ?? 0;
      if (count < EXAMPLES && this.addExample(span))
        this.exampleCounts[place]!.set(row[this.service], count + 1);
    }
    if (span.parentSpanId) this.relativesWanted = RELATED_SPANS;
    if (this.relatives.size < this.relativesWanted && span.spanId)
      this.addRelative(span, selectedBy, convention);
  }

  /** Whether most spans that lack the attribute have it on a span above: those of a group, or any with a conversation. */
  isAbove(key: string, group?: G): boolean {
    const slot = this.index.slotOf(key);
    const has = ({ slots }: Relative): boolean => slots.includes(slot);
    const among = group
      ? (this.selected.get(group) ?? [])
      : [...this.relatives.values()].filter(({ filter }) => filter);
    const lacking = among.filter((relative) => !has(relative));
    return lacking.filter((relative) => this.ancestors(relative).some(has)).length * 2 > lacking.length;
  }

  /** The spans of a group that repeat the conversation of one below them, each with that one. */
  repeats(group: G): { pairs: Map<Relative, Relative>; selected: number } {
    const selected = new Set(this.selected.get(group));
    const pairs = new Map<Relative, Relative>();
    for (const inner of selected) {
      for (const outer of this.ancestors(inner)) {
        if (outer.marks?.some((mark) => inner.marks?.includes(mark)) && selected.has(outer))
          pairs.set(outer, inner);
      }
    }
    return { pairs, selected: selected.size };
  }

  private ancestors(start: Relative): Relative[] {
    const found: Relative[] = [];
    let next = this.relatives.get(start.parent);
    for (; next && next !== start && found.length < MAX_GENERATIONS; next = this.relatives.get(next.parent))
      found.push(next);
    return found;
  }

  private addExample(span: SpanData): boolean {
    const attributes = { ...mergeAttributes(span) };
    const conversation = conversationOf(attributes);
    if (!conversation) return false;
    for (const [key, value] of Object.entries(attributes)) {
      const { length } = attributeText(value);
      if (length > LONG_VALUE && key !== "service.name") attributes[key] = "…";
      this.exampleCharacters += key.length + attributeText(attributes[key]!).length;
    }
    this.examples.push({
      specimen: new Specimen(attributes, conversation),
      filter: filterFor(conversation.convention, attributes),
    });
    return true;
  }

  private addRelative(span: SpanData, selectedBy: G[], convention?: Convention): void {
    const [id, parent] = [span.traceId + span.spanId, span.traceId + span.parentSpanId];
    if (id.length > ID_LENGTH || (span.parentSpanId && parent.length > ID_LENGTH)) return;
    const slots: number[] = [];
    this.index.row.forEach((value, slot) => value != null && slots.push(slot));
    const relative = {
      parent,
      slots,
      filter: convention && filterFor(convention, span.spanAttributes),
      marks: convention && selectedBy.length > 0 ? marksOf(span.spanAttributes) : undefined,
    };
    this.relatives.set(id, relative);
    for (const group of selectedBy)
      if (!this.selected.get(group)?.push(relative)) this.selected.set(group, [relative]);
  }
}
