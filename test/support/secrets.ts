// Stacks in which secrets are planted by every means in every place, and the commands that must not print them.
import fc from "fast-check";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text as bodyOf } from "node:stream/consumers";
import { installProvider } from "../../src/engine/plugin/install";
import { runCli, writeFiles } from "./cli";
import { REPOSITORY, startGitHub } from "./github";
import { attach, dataScorer, liveEval, prompted, scorer, text } from "./hcl";
import { chatServer, jsonLines, messages, request } from "./spans";
import { newStack } from "./stack";

/** Every secret holds it. */
const SECRET = /hunter|zebra/i;
/** These the plain engine prints by itself: as a line of the code, or as an id or a computed attribute. */
const ENGINES_OWN = "zebra";

/** Each gives the expression for a value, and the blocks and files that it needs. */
const MEANS = {
  "a root variable": (id, value) => ({
    use: `var.${id}`,
    blocks: [`variable "${id}" { sensitive = true }`],
    files: { [`${id}.auto.tfvars`]: `${id} = ${text(value)}\n` },
  }),
  "a module's variable": (id, value) => ({
    use: `module.${id}.out`,
    blocks: [`module "${id}" {\nsource = "./module"\nin = file("${id}.txt")\n}`],
    files: { [`${id}.txt`]: value },
  }),
  "sensitive(file())": (id, value) => ({
    use: `sensitive(file("${id}.txt"))`,
    files: { [`${id}.txt`]: value },
  }),
  "sensitive() of a literal": (_, value) => ({
    use: `sensitive(${text(value.replaceAll("hunter", ENGINES_OWN))})`,
  }),
  "another resource's attribute": (id, value) => ({
    use: `terraform_data.${id}.input`,
    blocks: [`resource "terraform_data" "${id}" { input = sensitive(file("${id}.txt")) }`],
    files: { [`${id}.txt`]: value.replaceAll("hunter", ENGINES_OWN) },
  }),
};

const MODULE = 'variable "in" { sensitive = true }\noutput "out" {\nvalue = var.in\nsensitive = true\n}\n';
const POLICY = "{{ transcript }} {{ policy }}";
const watching = (id, attributes = {}) => liveEval(id, [attach(id, attributes)]);
const mapped = (id, use) => [prompted(id, POLICY), watching(id, { mapping: use })];

/** The values to put there, in which # stands for the edition: sound, perhaps with a warning, and with an error. */
const PLACES = {
  prompt: {
    sound: ["hunter# {{ transcript }}{% if zebra %}!{% endif %}", "hunter# {{ transcript }} {{ range }}"],
    broken: ["hunter# {{ hunter hunter }}", "{hunter#} {{ transcript | hunter }}", "{{ attr('$.hunter#') }}"],
    blocks: (id, use) => [scorer(id, { prompt_template: use }), watching(id)],
  },
  "prompt, as its live eval quotes it": {
    sound: ["hunter# sees nothing"],
    broken: ["hunter# {{ transcript }} {{ zebra }}", "hunter# {{ transcript }} {{ zebra.a.b }}"],
    blocks: (id, use) => [scorer(id, { prompt_template: use }), watching(id)],
  },
  filter: {
    sound: ["service.name = 'bot' AND hunter.key != 'hunter#'"],
    broken: ["hunter# = ", "service_name = 'hunter#'", "a = 1 hunter#", "a REGEXP '(?=hunter#)'"],
    blocks: (id, use) => [scorer(id), liveEval(id, [attach(id)], { selectors: `[{ filter = ${use} }]` })],
  },
  "mapping's source": {
    sound: ["app.hunter#"],
    broken: ["$.hunter#", "attributes.hunter#", "span_attributes['hunter#']"],
    blocks: (id, use) => mapped(id, `{ policy = ${use} }`),
  },
  "whole mapping": {
    sound: ['{"policy": "app.hunter#"}'],
    broken: ['{"policy": "a.b", "hunter#": "a.b"}', '{"policy": "a.b", "hunter#": " "}'],
    blocks: (id, use) => mapped(id, `jsondecode(${use})`),
  },
  labels: {
    sound: ["zebra#"],
    broken: [" zebra#"],
    blocks: (id, use) => [
      scorer(id, { output_spec: `{ type = "categorical", labels = [${use}, "open"] }` }),
      watching(id),
      `output "${id}" { value = evalform_scorer.${id}.ref }`,
    ],
  },
  model: {
    sound: ["mistral-small-latest"],
    broken: ["hunter#"],
    blocks: (id, use) => [scorer(id, { model: use })],
  },
  "scorer's name": {
    sound: ["zebra# @"],
    broken: ["1 zebra# @"],
    blocks: (id, use) => [
      scorer(id, { name: use }),
      watching(id),
      dataScorer(id, { slug: `evalform_scorer.${id}.slug` }),
      liveEval(`${id}_twice`, [attach(`data.${id}`)], { allow: '["unknown-version"]' }),
      `output "${id}" { value = evalform_scorer.${id}.slug }`,
    ],
  },
  "live eval's name": {
    sound: ["zebra# @"],
    broken: [`hunter# @${"e".repeat(200)}`],
    blocks: (id, use) => [
      scorer(id),
      liveEval(id, [attach(id)], { name: use }),
      liveEval(`${id}_twice`, [attach(id)]),
    ],
  },
};

/** One planting for each place. Any five in a row have all the means. */
export const plantings = fc
  .tuple(
    fc.shuffledSubarray(Object.keys(MEANS), { minLength: Object.keys(MEANS).length }),
    fc.array(fc.nat(11), { minLength: Object.keys(PLACES).length, maxLength: Object.keys(PLACES).length }),
  )
  .map(([means, picks]) =>
    Object.keys(PLACES).map((place, at) => ({ place, means: means[at % means.length], pick: picks[at] })),
  );

/** Nothing of it is sensitive, though it stands beside what is. */
const ORDINARY = prompted("ordinary", "{{ transcript }} {{ first-name }}");
const EXCERPT = /1 \| {{ transcript }} {{ first-name }}(\\n|\s)+\| +\^/;

/** Answers each write as an API does that repeats what it refuses. */
async function echoingServer(url: string) {
  const server = createServer(async (incoming, response) => {
    const body = await bodyOf(incoming);
    if (incoming.method !== "GET")
      return response.writeHead(422).end(JSON.stringify({ detail: `Echo ${body}` }));
    const reply = await fetch(url + incoming.url, {
      headers: { authorization: incoming.headers.authorization },
    });
    response.writeHead(reply.status).end(await reply.text());
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  };
}

export async function plantedStack(planted) {
  const stack = await newStack();
  const { folder, workspace } = stack;
  const judge = await chatServer(({ messages: [{ content }], response_format }) => ({
    reason: content,
    label: response_format.json_schema.schema.properties.label.enum?.[0] ?? true,
  }));
  const log = join(folder, "engine.log");
  stack.env = { ...stack.env, TF_LOG: "debug", TF_LOG_PATH: log, EVALFORM_JUDGE_URL: judge.url };
  const span = request({ "service.name": "bot", "gen_ai.input.messages": messages("user", "Hello") });
  writeFiles(folder, {
    "module/main.tf": MODULE,
    "spans.jsonl": jsonLines([span]),
    "cases/p0.jsonl": jsonLines([{ id: "one", input: "Hello", output: "Hi", expected: true }]),
  });

  const expectNone = (what: string, output: string, secret = SECRET): string => {
    expect([what, ...output.split("\n").filter((line) => secret.test(line))]).toEqual([what]);
    return output;
  };
  return {
    stack,

    write(kind: "sound" | "broken", edition: number) {
      const blocks = planted.flatMap(({ place, means, pick }, at) => {
        const [id, values] = [`p${at}`, PLACES[place][kind]];
        const value = values[pick % values.length].replaceAll("#", edition).replace("@", id);
        const { use, blocks = [], files = {} } = MEANS[means](id, value);
        writeFiles(folder, files);
        return [...blocks, ...PLACES[place].blocks(id, use)];
      });
      stack.write(ORDINARY, ...blocks);
    },

    async cli(command: string, code: number, env = {}) {
      const result = await runCli(folder, command.split(" "), { ...stack.env, ...env });
      const output = expectNone(command, result.stdout + result.stderr);
      expect({ command, code: result.code, output }).toMatchObject({ command, code });
      return output;
    },

    /** As `cli`, and demands that the ordinary prompt keeps its excerpt. */
    async quoting(command: string, code: number) {
      const output = await this.cli(command, code);
      expect(output).toMatch(EXCERPT);
      return output;
    },

    async engine(command: string, code: number, env = {}) {
      const [name, ...args] = command.split(" ");
      const before = stack.env;
      if (!existsSync(join(folder, "terraform.d"))) {
        installProvider(folder);
        expect(await stack.run("init")).toMatchObject({ code: 0 });
      }
      stack.env = { ...before, ...env };
      const run = await stack.run(name, ...args).finally(() => (stack.env = before));
      expectNone(command, run.output, /hunter/i);
      expectNone(
        command,
        run.findings
          .flatMap((it) => (it.code ? it.text.replace(/[\w:-]+-[0-9a-f]{8}\b/g, "") : []))
          .join("\n"),
      );
      expect({ command, code: run.code, output: run.output }).toMatchObject({ command, code });
      return run.output;
    },

    async comment(code: number) {
      const github = await startGitHub();
      const git = (args: string) =>
        execFileSync("git", args.split(" "), { cwd: folder, encoding: "utf8" }).trim();
      git("init --quiet");
      git(
        "-c user.name=Test -c user.email=test@example.com -c commit.gpgsign=false commit --allow-empty -m Start",
      );
      github.openPull(git("rev-parse HEAD"));
      await this.cli("comment --pr 1", code, {
        GITHUB_API_URL: github.apiUrl,
        GITHUB_REPOSITORY: REPOSITORY,
        GITHUB_TOKEN: "user-write",
      }).finally(() => github.close());
      expect(expectNone("the comment", github.comments[0].body)).toMatch(EXCERPT);
    },

    async echoing(work) {
      const server = await echoingServer(workspace.url);
      await work({ MISTRAL_SERVER_URL: server.url }).finally(server.close);
    },

    /** Edits every prompt and filter, and deletes a live eval. */
    drift() {
      const { studio } = workspace;
      for (const {
        slug,
        latest_version: { config },
      } of studio.scorers())
        studio.editScorer(slug, { config: { ...config, prompt_template: `${config.prompt_template} more` } });
      const [last, ...others] = studio.liveEvals().reverse();
      studio.deleteLiveEval(last.id);
      for (const { id, selectors } of others)
        studio.updateLiveEval(id, { selectors: [...selectors, { source_kind: "span", filter: "b = 1" }] });
    },

    checkFile(name: string) {
      expectNone(name, readFileSync(join(folder, name), "utf8").replaceAll(",", ",\n"));
    },

    checkLog() {
      expect(existsSync(log)).toBe(true);
      // OpenTofu itself logs both sides of what a refresh finds changed, marked or not.
      const lines = readFileSync(log, "utf8").replace(/^ +- \.\S+: was cty\..*, but now cty\..*$/gm, "");
      expectNone("the log", lines, /hunter/i);
    },
  };
}
