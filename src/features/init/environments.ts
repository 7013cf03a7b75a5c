// Which workspaces a new project is for, and the provider's declaration that holds each key to its own.
import { endpointFromEnvironment } from "../../api/http/endpoint";
import { withApi } from "../shared/api";
import type { Caller } from "../shared/caller";

export interface Environment {
  /** Also the name of the engine's workspace, which gives it a state, and of the GitHub environment. */
  name: string;
  /** The name or id of its Mistral workspace. */
  workspace: string | null;
}

export interface Targets {
  /** In the order in which they are applied. */
  environments: Environment[];
  /** The workspace of the key in MISTRAL_API_KEY. */
  current: { id: string; name: string } | null;
}

const NAME = /^[a-z][\w-]{0,39}$/i;
/** What means the same between quotes, and in a comment, in HCL and in TypeScript. */
const PLAIN = /^[^\p{C}\p{Zl}\p{Zp}"\\{]+$/u;

/** `list` is the value of --environments, such as `staging,production=Acme`. */
export function parseEnvironments(list: string | undefined): Environment[] {
  const seen = new Set<string>();
  return (list?.split(",") ?? []).map((item) => {
    const [name = "", workspace = null] = item.split(/=(.*)/s).map((part) => part.trim());
    const refuse = (why: string): Error => new Error(`--environments: ${JSON.stringify(name)} ${why}.`);
    if (!NAME.test(name)) throw refuse("is not a name of up to 40 letters, digits, - and _, a letter first");
    // GitHub ignores case in the names of environments and jobs.
    const key = name.toLowerCase();
    if (key === "default") throw refuse("is the state of a run that names no environment");
    if (seen.has(key)) throw refuse("is named twice");
    if (workspace !== null && !PLAIN.test(workspace)) throw refuse("needs its workspace's id after the =");
    seen.add(key);
    return { name, workspace };
  });
}

/** Null without a key, or when the workspace does not say: init needs no account. */
async function workspaceOfKey(caller: Caller): Promise<Targets["current"]> {
  if (!endpointFromEnvironment().apiKey) return null;
  try {
    const { workspace } = await caller.progress("Asking for the key's workspace", () =>
      withApi({}, (api) => api.whoami()),
    );
    return targetsFor(workspace ?? null).current;
  } catch (error) {
    caller.note(`The workspace of MISTRAL_API_KEY is not known. ${(error as Error).message}`);
    return null;
  }
}

/** For a project with one workspace. */
export function targetsFor(workspace: Targets["current"]): Targets {
  return { environments: [], current: workspace && PLAIN.test(workspace.id) ? workspace : null };
}

export async function findTargets(named: Environment[], caller: Caller): Promise<Targets> {
  const current = await workspaceOfKey(caller);
  const environments = named.map(({ name, workspace }) => ({
    name,
    workspace: workspace ?? (current?.name.toLowerCase() === name.toLowerCase() ? current.id : null),
  }));
  return { environments, current };
}

const ONE_NOTE = "A key of any other workspace is refused.";
const NONE_NOTE = "Set workspace to the name or id of yours, and a key of any other is refused.";
const SEVERAL_NOTES = [
  "TF_WORKSPACE chooses the environment, and with it the state.",
  "Give each the name or id of its Mistral workspace, and a key of any other is refused.",
];

/** No key belongs to it, so a run that names no environment writes nothing. Its other settings are the first one's. */
function noWorkspace(environments: Environment[]): string {
  return `none: set TF_WORKSPACE to ${environments.map(({ name }) => name).join(" or ")}`;
}

function noteOn(current: Targets["current"]): string {
  if (!current) return NONE_NOTE;
  return PLAIN.test(current.name) ? `The workspace "${current.name}". ${ONE_NOTE}` : ONE_NOTE;
}

export function providerHcl({ environments, current }: Targets): string {
  if (environments.length === 0) {
    const body = current ? `\n  workspace = "${current.id}"\n` : "";
    return `# ${noteOn(current)}\nprovider "evalform" {${body}}`;
  }
  const width = Math.max(...environments.map(({ name }) => name.length)) + 2;
  const rows = environments.map(
    ({ name, workspace }) =>
      `    ${`"${name}"`.padEnd(width)} = { workspace = ${JSON.stringify(workspace)} }`,
  );
  return `locals {
  # ${SEVERAL_NOTES.join("\n  # ")}
  environments = {
${rows.join("\n")}
  }
  environment = lookup(local.environments, terraform.workspace, merge(local.environments["${environments[0]!.name}"], {
    workspace = "${noWorkspace(environments)}"
  }))
}

provider "evalform" {
  workspace = local.environment.workspace
}`;
}

export function providerTypeScript({ environments, current }: Targets): string {
  if (environments.length === 0) {
    const props = current ? `, { workspace: "${current.id}" }` : "";
    return `// ${noteOn(current)}\nnew EvalformProvider(stack, "mistral"${props});`;
  }
  const rows = environments.map(
    ({ name, workspace }) => `  "${name}": { workspace: ${workspace ? `"${workspace}"` : "undefined"} },`,
  );
  return `// ${SEVERAL_NOTES.join("\n// ")}
const environments: Record<string, { workspace?: string }> = {
${rows.join("\n")}
};
const environment = environments[process.env.TF_WORKSPACE ?? "default"] ?? {
  ...environments["${environments[0]!.name}"],
  workspace: "${noWorkspace(environments)}",
};

new EvalformProvider(stack, "mistral", { workspace: environment.workspace });`;
}
