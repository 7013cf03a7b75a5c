// One change, for a terminal.
import type { Colors } from "picocolors/types";
import type { Change, FieldChange, OutsideChange, PromptChange, RepinDiff, StackReport } from "../report";
import { printable, printableLine } from "../../shared/printable";
import { promptDiff } from "../prompt-diff";
import { actionsText, KIND_NAMES, noDifferencesText, versionsText, workspaceText } from "../summary";
import { indent, plural } from "../../shared/words";

/** A label, and what stands beside it. */
type Row = [label: string, lines: string[]];

/** Values that together are longer stand one above the other. */
const SIDE_BY_SIDE = 70;
const WIDEST_LABEL = 32;

function table(rows: Row[], colors: Colors): string[] {
  const width = Math.min(
    WIDEST_LABEL,
    rows.reduce((most, [label]) => Math.max(most, label.length), 0),
  );
  return rows.flatMap(([label, [first = "", ...rest]]) => [
    `${colors.dim(printableLine(label).padEnd(width))}  ${first}`,
    ...indent(rest, " ".repeat(width + 2)),
  ]);
}

function fieldRow({ field, before, after }: FieldChange, isNew: boolean, colors: Colors): Row {
  const [earlier, later] = [before, after].map((value) => value && printableLine(value));
  if (isNew) return [field, [later ?? ""]];
  if (earlier && later && earlier.length + later.length <= SIDE_BY_SIDE) {
    return [field, [`${colors.red(earlier)} → ${colors.green(later)}`]];
  }
  return [
    field,
    [...(earlier ? [colors.red(`- ${earlier}`)] : []), ...(later ? [colors.green(`+ ${later}`)] : [])],
  ];
}

function promptLines(prompt: PromptChange | null, colors: Colors): string[] {
  if (!prompt) return [];
  const paint = (line: string): string =>
    (({ "+": colors.green, "-": colors.red, "@": colors.dim })[line[0]!] ?? String)(
      printable(line).trimEnd(),
    );
  const lines = promptDiff(prompt).map((line) =>
    line.startsWith("@") ? line : `${line[0]} ${line.slice(1)}`,
  );
  return [colors.dim("prompt"), ...indent(lines.map(paint))];
}

function sign({ actions }: Change, colors: Colors): string {
  if (actions.includes("replace")) return colors.red("±");
  if (actions.includes("delete") || actions.includes("forget")) return colors.red("-");
  return actions.includes("create") ? colors.green("+") : colors.yellow("~");
}

function headline({ kind, name, address }: Change | OutsideChange, what: string, colors: Colors): string {
  const where = name === address ? "" : colors.dim(`  (${KIND_NAMES[kind]}, ${printableLine(address)})`);
  return colors.bold(`${printableLine(name)}: ${what}`) + where;
}

function elsewhereLines({ elsewhere }: Change): string[] {
  const { liveEvals = [], unknown } = elsewhere ?? {};
  return [
    ...liveEvals.map(({ name, version, running }) => `${name}, on v${version}${running ? "" : ", paused"}`),
    ...(unknown ? [`unknown: ${unknown}`] : []),
  ];
}

export function effectRows(change: Change): Row[] {
  const { kind, actions, importId, movedFrom, repins, reaches, leavesBehind, endedSeries, drops } = change;
  const rows: Row[] = [
    ["imported from", importId === null ? [] : [importId]],
    ["moved from", movedFrom === null ? [] : [movedFrom]],
    ["re-pins", repins.map((repin) => `${repin.scorer} ${versionsText(repin)}`)],
    ["reaches", reaches.map(({ name }) => name)],
    ["leaves behind", leavesBehind.map(({ name, version }) => `${name}, on v${version}`)],
    ["used elsewhere", elsewhereLines(change)],
    ["results end", endedSeries.map(({ scorer, evaluationName }) => `${evaluationName} (${scorer})`)],
    ["drops for good", drops],
    [
      "note",
      actions.includes("forget") && kind !== "other"
        ? ["It stays in the workspace, no longer managed here."]
        : [],
    ],
  ];
  return rows
    .filter(([, lines]) => lines.length > 0)
    .map(([label, lines]) => [label, lines.map(printableLine)]);
}

export function changeText(change: Change, stack: StackReport, colors: Colors): string {
  const fields = change.fields.map((field) => fieldRow(field, change.actions.includes("create"), colors));
  const workspace = workspaceText(change, stack);
  if (workspace) fields.unshift(["workspace", [printableLine(workspace)]]);
  const body = [...table([...fields, ...effectRows(change)], colors), ...promptLines(change.prompt, colors)];
  return [
    `${sign(change, colors)} ${headline(change, actionsText(change), colors)}`,
    ...indent(body, "    "),
  ].join("\n");
}

function differenceLines({ fields, prompt }: Pick<Change, "fields" | "prompt">, colors: Colors): string[] {
  const rows = fields.map((field) => fieldRow(field, false, colors));
  return [...table(rows, colors), ...promptLines(prompt, colors)];
}

export function repinText(diff: RepinDiff, colors: Colors): string {
  const { scorer, liveEvals } = diff;
  const whose = liveEvals.length > 1 ? plural(liveEvals.length, "live eval") : liveEvals[0]!.name;
  const title = printableLine(`${scorer} ${versionsText(diff)}: what the re-pin changes for ${whose}`);
  const none = noDifferencesText(diff);
  const body = none ? [none] : differenceLines(diff, colors);
  return [`  ${colors.bold(title)}`, ...indent(body, "    ")].join("\n");
}

export function outsideText(change: OutsideChange, colors: Colors): string {
  const what = `${change.deleted ? "deleted" : "changed"} outside the code`;
  const body = differenceLines(change, colors);
  return [`${colors.magenta("!")} ${headline(change, what, colors)}`, ...indent(body, "    ")].join("\n");
}
