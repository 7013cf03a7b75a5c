// A configuration of teams, each with two scorers and a live eval, and the edits that people make to it.
import fc from "fast-check";

export const TEAMS = [0, 1, 2];
const ALIASES = ["staging", "production"];
const FORMS = ["root", "for_each", "module"] as const;

/** Every attribute, with the values that it takes. The first is the one that it starts with. */
export const SCORER_VALUES = {
  name: ["", " again"],
  description: [null, "One", "Two"],
  model: ["mistral-small-latest", "mistral-large-latest"],
  prompt_template: [1, 2, 3].map((n) => `Rule ${n}: {{ transcript }}{% if x %}{{ x }}{% endif %}`),
  output_spec: [
    { type: "numeric", min: 1, max: 5 },
    { type: "numeric", min: 1, max: 9 },
    { type: "categorical", labels: ["y", "n"] },
    { type: "categorical", labels: ["n", "y"] },
  ],
  params: [{ temperature: 0.5 }, { temperature: 0.7, top_p: 1 }, { max_tokens: 99, random_seed: 1 }, null],
  allow: [null, ["deprecated-model"]],
};
const LIVE_EVAL_VALUES = {
  name: ["", " again"],
  description: [null, "One", "Two"],
  filter: ["tenant = 'a'", "tenant != 'a'", "(tenant='a')", "tenant = 'b'"],
  enabled: [true, null, false],
  attached: [["a", "b"], ["b", "a"], ["a"]],
  mapping: [null, { x: "app.one" }, { x: "app.two" }],
  sampling: [
    { type: "probabilistic", percentage: 5 },
    { type: "probabilistic", percentage: 6 },
    { type: "attribute_hash", percentage: 5, attribute: "user.id" },
    null,
  ],
  hold_version: [null, 1],
};
const IGNORABLE = {
  scorer: [
    "name",
    "description",
    "model",
    "prompt_template",
    "output_spec",
    "output_spec.max",
    "params",
    "params.temperature",
    "all",
  ],
  liveEval: [
    "name",
    "description",
    "selectors",
    "selectors[0].filter",
    "enabled",
    "definitions",
    "definitions[0].sampling",
    "definitions[0].scorer",
    "all",
  ],
};
const SECRET = {
  scorer: ["description", "prompt_template", "params"],
  liveEval: ["description", "filter", "mapping"],
};

const team = fc.constantFrom(...TEAMS);
const scorer = fc.constantFrom("a", "b");
const setting = (values: Record<string, unknown[]>) =>
  fc.constantFrom(...Object.entries(values).flatMap(([key, all]) => all.map((value) => ({ [key]: value }))));
const marks = (kind: "scorer" | "liveEval") =>
  fc.record({ ignored: fc.subarray(IGNORABLE[kind], { maxLength: 3 }), secret: fc.subarray(SECRET[kind]) });

const settings = [
  fc.record({ team, block: scorer, set: setting(SCORER_VALUES) }),
  fc.record({ team, block: fc.constant("l"), set: setting(LIVE_EVAL_VALUES) }),
];
export const otherAlias = fc.record({ team, alias: fc.constantFrom(...ALIASES) });
export const codeEdit = fc.oneof(
  ...settings.map((arbitrary) => ({ arbitrary, weight: 6 })),
  fc.record({ team, block: scorer, set: marks("scorer") }),
  fc.record({ team, block: fc.constant("l"), set: marks("liveEval") }),
  fc.record({ team, form: fc.constantFrom(...FORMS) }),
  fc.record({ team, block: fc.constant("l"), set: fc.record({ absent: fc.boolean() }) }),
);
export const teamStart = fc.record({
  form: fc.constantFrom(...FORMS),
  alias: fc.constantFrom(...ALIASES),
  imported: fc.boolean(),
  a: marks("scorer"),
  b: marks("scorer"),
  l: marks("liveEval"),
});

const first = (values: Record<string, unknown[]>) =>
  Object.fromEntries(Object.entries(values).map(([key, [it]]) => [key, it]));

export function startingCode(starts) {
  return starts.map(({ a, b, l, ...start }) => ({
    ...start,
    /** The form under which the state holds it. */
    applied: null,
    ids: {},
    a: { ...first(SCORER_VALUES), ...a },
    b: { ...first(SCORER_VALUES), ...b },
    l: { ...first(LIVE_EVAL_VALUES), ...l },
  }));
}

export function edited(code, edits) {
  const result = JSON.parse(JSON.stringify(code));
  for (const { team, block, set, form, alias } of edits) {
    if (block) Object.assign(result[team][block], set);
    if (form) result[team].form = form;
    // What exists cannot change its workspace.
    if (alias && !result[team].applied && !result[team].imported) result[team].alias = alias;
  }
  return result;
}

const TYPES = { a: "evalform_scorer", b: "evalform_scorer", l: "evalform_live_eval" };

function addressOf(form: string, block: string, team: number, within = false): string {
  const resource = `${TYPES[block]}.${block}${team}`;
  if (form === "module") return within ? resource : `module.t${team}["k"].${resource}`;
  return form === "for_each" ? `${resource}["k"]` : resource;
}

function resourceOf(owner, block: string, team: number): string {
  const { ignored, secret, ...values } = owner[block];
  const hcl = (key: string) =>
    secret.includes(key) && values[key]
      ? `sensitive(${JSON.stringify(values[key])})`
      : JSON.stringify(values[key]);
  const set = (keys: string[]) => keys.map((key) => `${key} = ${hcl(key)}`);
  values.name = block + team + values.name;
  const definitions = values.attached?.map((it) => {
    const more = it === "a" ? set(["mapping", "sampling", "hold_version"]) : [];
    return `{ ${[`scorer = ${addressOf(owner.form, it, team, true)}.ref`, ...more].join(", ")} }`;
  });
  return [
    `resource "${TYPES[block]}" "${block}${team}" {`,
    owner.form === "module" ? "" : `provider = evalform.${owner.alias}`,
    owner.form === "for_each" ? 'for_each = toset(["k"])' : "",
    ...(block === "l"
      ? [
          ...set(["name", "description", "enabled"]),
          `selectors = [{ filter = ${hcl("filter")} }]`,
          `definitions = [${definitions}]`,
        ]
      : set(Object.keys(SCORER_VALUES))),
    `lifecycle { ignore_changes = ${ignored.includes("all") ? "all" : `[${ignored}]`} }`,
    "}",
  ].join("\n");
}

/** `head` declares the provider's source. Each module is always called, so that one `init` serves. */
export function filesOf(code, head: string, urls: Record<string, string>): Record<string, string> {
  const root = Object.entries(urls).flatMap(([alias, url]) => [
    `provider "evalform" {\nalias = "${alias}"\nserver_url = "${url}"\n}`,
    // Keeps each workspace in use, so that only its changes can tell a digest which is which.
    `resource "evalform_scorer" "${alias}" {\nprovider = evalform.${alias}\nname = "Fixed"\nmodel = "mistral-small-latest"\nprompt_template = "{{ transcript }}"\noutput_spec = { type = "boolean" }\n}`,
  ]);
  const files = {};
  code.forEach((owner, team) => {
    const blocks = ["a", "b", "l"].filter((block) => !owner[block].absent);
    const resources = blocks.map((block) => resourceOf(owner, block, team));
    files[`t${team}/main.tf`] = [head, ...(owner.form === "module" ? resources : []), ""].join("\n");
    root.push(
      `module "t${team}" {\nsource = "./t${team}"\nfor_each = toset(["k"])\nproviders = { evalform = evalform.${owner.alias} }\n}`,
      ...(owner.form === "module" ? [] : resources),
    );
    for (const block of blocks) {
      const to = addressOf(owner.form, block, team);
      if (owner.applied && owner.applied !== owner.form)
        root.push(`moved {\nfrom = ${addressOf(owner.applied, block, team)}\nto = ${to}\n}`);
      if (owner.imported && !owner.applied) root.push(`import {\nto = ${to}\nid = "${owner.ids[block]}"\n}`);
    }
  });
  return { ...files, "main.tf": [head, ...root, ""].join("\n") };
}
