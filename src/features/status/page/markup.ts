// HTML in which every value stays text.
import escapeHtml from "escape-html";
import { printable } from "../../shared/printable";

export type Markup = { markup: string };
export type Content = Markup | string | number | Content[];

function markupOf(content: Content): string {
  if (Array.isArray(content)) return content.map(markupOf).join("");
  return typeof content === "object" ? content.markup : escapeHtml(printable(String(content)));
}

/** Escapes every value but the result of another `tag`. */
export function tag(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return { markup: String.raw({ raw: parts }, ...values.map(markupOf)) };
}

export const badge = (text: string, tone: string): Markup => tag`<span class="badge ${tone}">${text}</span>`;
export const fact = (name: string, value: Content, tone = ""): Markup =>
  tag`<div><dt>${name}</dt><dd class="${tone}">${value}</dd></div>`;

/** On a phone each row becomes a block, so each cell carries its column's title. */
export function table(titles: string[], rows: Content[][]): Markup {
  const cells = (row: Content[]): Content =>
    row.map((cell, place) => tag`<td data-title="${titles[place]!}">${cell}`);
  return tag`<table><thead><tr>${titles.map((title) => tag`<th>${title}`)}<tbody>${rows.map((row) => tag`<tr>${cells(row)}`)}</table>`;
}
