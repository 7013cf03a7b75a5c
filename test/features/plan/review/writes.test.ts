// Through the CLI and the real engine: the writes that reach the server are those of the report, and two plans
// with one digest write the same. EVALFORM_REVIEWS sets the number of sequences, and EVALFORM_SEED their seed.
import fc from "fast-check";
import { startWorkspace } from "../../../../src/workspace";
import { envFor, PROVIDER_HCL, runCli, tempFolder, writeFiles } from "../../../support/cli";
import { codeEdit, edited, filesOf, otherAlias, startingCode, TEAMS, teamStart } from "./code";
import { contentsOf, createInStudio, editInStudio, studioEdit } from "./studio";

const SEQUENCES = Number(process.env.EVALFORM_REVIEWS ?? 1);

const step = fc.record({
  edits: fc.array(codeEdit, { maxLength: 14, size: "max" }),
  studio: fc.array(studioEdit, { maxLength: 3, size: "max" }),
  /** Made after the review. */
  late: fc.oneof(codeEdit, otherAlias),
});
const sequence = fc.record({
  starts: fc.tuple(...TEAMS.map(() => teamStart)),
  steps: fc.array(step, { minLength: 3, maxLength: 3 }),
});

const METHODS = { create: "POST", delete: "DELETE" };
const WRITING = ["create", "delete", "update", "new-version", "re-pin", "pause", "resume"];
const keyOf = (name: string) => name.split(" ")[0]!;
const json = (value: unknown) => JSON.stringify(value ?? null);

/** A late edit may respell a filter, which the digest lets pass. */
function expectValue(label: string, actual, promise): void {
  const meaning = (value) => (label === "filter" ? value.replace(/[\s()]/g, "") : value);
  if (promise !== undefined) expect(meaning(actual)).toEqual(meaning(promise));
}

/** The labels that the report says will change, with the new value where it shows one whole. */
function promised({ fields, prompt, version, repins }): Map<string, unknown> {
  const whole = ["name", "description", "model", "filter", "state"];
  const shown = (text) => (text === "(sensitive)" ? undefined : text);
  return new Map([
    ...fields.map(({ field, after }) => [
      field.replace(/ again$/, ""),
      whole.includes(field) ? shown(after) : undefined,
    ]),
    ...repins.map(({ scorer, after }) => [`version of ${keyOf(scorer)}`, after]),
    ...(prompt ? [["prompt", shown(prompt.after)]] : []),
    ...(version ? [["version", version.after]] : []),
  ]);
}

function expectUpdate(change, before, after, body, ignored: string[]): void {
  const labels = promised(change);
  const changed = Object.keys({ ...before, ...after }).filter((it) => json(before[it]) !== json(after[it]));
  // The version of a scorer that comes or goes is no re-pin, and two copies of one cannot be told apart here.
  const twice = new Set(before.scorer).size < before.scorer?.length;
  const counts = (label: string) =>
    !(twice && label.includes(" of ")) &&
    !(label.startsWith("version of") && !(before[label] && after[label]));
  expect({ [change.name]: changed.filter(counts).sort() }).toEqual({
    [change.name]: [...labels.keys()].filter(counts).sort(),
  });
  for (const [label, value] of labels) expectValue(label, after[label], value);

  const fieldOf = (label: string) =>
    ({ name: "name", description: "description", filter: "selectors", state: "enabled" })[label] ??
    (change.kind === "scorer" ? "config" : "definitions");
  expect(Object.keys(body).sort()).toEqual([...new Set([...labels.keys()].map(fieldOf))].sort());
  // A scorer's config is sent whole, so its parts are checked by what the server holds.
  const frozen = ignored.includes("all") ? Object.keys(body) : ignored;
  expect(Object.keys(body).filter((field) => frozen.includes(field))).toEqual([]);
  if (ignored.includes("prompt_template")) expect(after.prompt).toBe(before.prompt);
}

/** Holds one workspace's writes against the changes that the report gives it. */
function expectWrites(workspace, changes, before, code): void {
  const after = contentsOf(workspace);
  const writes = workspace.writes().map(({ method, path, body }) => ({
    method,
    body,
    name:
      method === "POST" ? keyOf(body.name) : Object.keys(before).find((it) => path.endsWith(before[it].id)),
  }));
  const writing = changes.filter(({ actions }) => actions.some((it) => WRITING.includes(it)));
  expect(writes.map(({ method, name }) => `${method} ${name}`).sort()).toEqual(
    writing
      .map(
        ({ kind, name, actions }) =>
          `${METHODS[actions.at(-1)] ?? (kind === "scorer" ? "PATCH" : "PUT")} ${keyOf(name)}`,
      )
      .sort(),
  );
  for (const change of writing) {
    const name = keyOf(change.name);
    const { method, body } = writes.find((it) => it.name === name);
    if (method === "POST") {
      for (const [label, value] of promised(change)) expectValue(label, after[name]![label], value);
    } else if (method !== "DELETE")
      expectUpdate(change, before[name], after[name], body, code[name[1]!][name[0]!].ignored);
  }
}

const tally = { applied: 0, writes: 0, refused: 0, "late edits with the same digest": 0 };

async function run({ starts, steps }, workspaces): Promise<void> {
  const folder = tempFolder();
  const urls = Object.fromEntries(Object.entries(workspaces).map(([alias, { url }]) => [alias, url]));
  const cli = (version, ...args: string[]) => {
    writeFiles(folder, filesOf(version, PROVIDER_HCL, urls));
    return runCli(folder, args, envFor(workspaces.staging));
  };
  const plan = async (version) => JSON.parse((await cli(version, "plan", "--format", "json")).stdout);
  let code = startingCode(starts);
  code.forEach((it, team) => it.imported && (it.ids = createInStudio(workspaces[it.alias], team)));

  for (const { edits, studio, late } of steps) {
    for (const edit of studio)
      if (code[edit.team].applied) editInStudio(workspaces[code[edit.team].alias], edit);
    code = edited(code, edits);
    for (const workspace of Object.values(workspaces)) workspace.clearLog();
    let reviewed = await plan(code);
    if (reviewed.digest === null) {
      // Only a hold or a frozen ref can stand in the way, and letting go of them ends that.
      tally.refused++;
      const errors = reviewed.diagnostics.filter(({ severity }) => severity === "error");
      const inTheWay = /^(hold-conflict|hold-unavailable|stale-ref|attached-twice|invalid-value)$/;
      expect(errors.filter((it) => !inTheWay.test(it.code))).toEqual([]);
      for (const { address } of errors) {
        const [, block, team] = /\.([abl])(\d)/.exec(address)!;
        Object.assign(code[team!][block!], { hold_version: null, ignored: [] });
      }
      reviewed = await plan(code);
    }

    const before = Object.values(workspaces).map(contentsOf);
    const changedLate = edited(code, [late]);
    const isLate = json(changedLate) !== json(code);
    const attempt = isLate ? await cli(changedLate, "apply", "--expect", reviewed.digest) : null;
    const passed = attempt?.code === 0;
    if (!passed) {
      expect(Object.values(workspaces).flatMap((it) => it.writes())).toEqual([]);
      const applied = await cli(code, "apply", "--expect", reviewed.digest);
      expect(applied.code === 0 || applied.stderr).toBe(true);
    }

    Object.entries(workspaces).forEach(([alias, workspace], index) => {
      const aliasOf = ({ address, name }) => (name === "Fixed" ? address.split(".")[1] : code[name[1]].alias);
      const changes = reviewed.changes.filter((change) => aliasOf(change) === alias);
      expectWrites(workspace, changes, before[index], code);
      tally.writes += workspace.writes().length;
      for (const change of changes) expect(change.workspace.id).toBe(workspace.id);
    });
    tally.applied++;
    for (const it of code) it.applied = it.form;
    if (!passed) continue;
    // The digest passed, so the reviewed code must have nothing left to do, secrets included.
    tally["late edits with the same digest"]++;
    const { changes, digest } = await plan(code);
    // A finding that a pause let pass stops the next plan.
    if (digest !== null) expect(changes).toEqual([]);
  }
}

test(
  `${SEQUENCES} sequences: apply writes what the report said, and any other write has another digest`,
  async () => {
    const property = fc.asyncProperty(sequence, async (drawn) => {
      const start = async () => {
        const workspace = await startWorkspace({ readings: { repeatedScorer: "accepted" } });
        const headers = { authorization: `Bearer ${workspace.apiKey}` };
        const whoami = await (await fetch(`${workspace.url}/v1/whoami`, { headers })).json();
        return { ...workspace, id: whoami.workspace.id };
      };
      const workspaces = { staging: await start(), production: await start() };
      await run(drawn, workspaces).finally(() =>
        Promise.all(Object.values(workspaces).map((it) => it.close())),
      );
    });
    const seed = Number(process.env.EVALFORM_SEED ?? 1);
    await fc.assert(property, { seed, numRuns: SEQUENCES, endOnFailure: true, unbiased: true });
    expect(tally.writes).toBeGreaterThan(tally.applied);
    if (SEQUENCES > 1) console.info(tally);
  },
  180_000 * SEQUENCES,
);
