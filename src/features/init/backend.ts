// Where a new repository keeps its state.
import { didYouMean } from "../../model/suggest";

interface BackendKind {
  /** Its class in cdktf. */
  construct: string;
  /** Each setting that init takes, and its default. None is a secret, since they are written into the code. */
  settings: Record<string, string | null>;
  /** Switched on, because the engine's default is not safe. */
  flags?: string[];
  note: string;
}

const KINDS = {
  local: {
    construct: "LocalBackend",
    settings: {},
    note: "The state is a file in this folder. CI needs a remote backend: put one here before it applies.",
  },
  s3: {
    construct: "S3Backend",
    settings: { bucket: null, region: null, key: "evalform.tfstate" },
    flags: ["encrypt", "use_lockfile"],
    note: "The state's credentials come from the usual AWS variables. Locking needs version 1.10 of the engine.",
  },
  gcs: {
    construct: "GcsBackend",
    settings: { bucket: null, prefix: "evalform" },
    note: "The state's credentials come from GOOGLE_CREDENTIALS, or from gcloud's default login.",
  },
  azurerm: {
    construct: "AzurermBackend",
    settings: { storage_account_name: null, container_name: null, key: "evalform.tfstate" },
    note: "The state's credentials come from ARM_ACCESS_KEY, or from the other ARM_ variables.",
  },
  pg: {
    construct: "PgBackend",
    settings: { schema_name: "evalform" },
    note: "The state's database and its credentials come from PG_CONN_STR.",
  },
} satisfies Record<string, BackendKind>;

export type BackendType = keyof typeof KINDS;

export interface Backend extends Omit<BackendKind, "settings"> {
  type: BackendType;
  settings: [name: string, value: string][];
}

/** What means the same between quotes in HCL and in TypeScript. */
const PLAIN_VALUE = /^[\w./@=+-]+$/;

/** Two folders with one state would each delete the other's live evals. */
function defaultFor(slug: string, value: string | null): string | null {
  return value && slug ? value.replace("evalform", `evalform_${slug.replaceAll("-", "_")}`) : value;
}

/**
 * `given` are the values of --backend-config. No placeholder stands in: that bucket could be a stranger's.
 * `slug` names a folder below the top of its repository.
 */
export function chooseBackend(type: BackendType, given: string[], slug = ""): Backend {
  const kind: BackendKind = KINDS[type];
  const settings = new Map(Object.entries(kind.settings).map(([name, it]) => [name, defaultFor(slug, it)]));
  for (const pair of given) {
    const [name = "", value = ""] = pair.split(/=(.*)/s);
    if (!settings.has(name)) {
      const hint = didYouMean(name, [...settings.keys()]);
      throw new Error(
        `init takes no setting "${name}" for the ${type} backend.${hint || " Add it to the code afterwards."}`,
      );
    }
    if (!PLAIN_VALUE.test(value)) {
      throw new Error(
        `--backend-config ${name}=… needs a value of letters, digits and the signs _ . / @ = + -.`,
      );
    }
    settings.set(name, value);
  }
  const missing = [...settings]
    .filter(([, value]) => value === null)
    .map(([name]) => `--backend-config ${name}=…`);
  if (missing.length > 0) throw new Error(`The ${type} backend needs ${missing.join(" ")}`);
  return { ...kind, type, settings: [...settings] as [string, string][] };
}

/** For the inside of the `terraform` block. */
export function backendHcl({ type, settings, flags = [], note }: Backend): string {
  const all = [
    ...settings.map(([name, value]) => [name, `"${value}"`]),
    ...flags.map((name) => [name, "true"]),
  ];
  const width = Math.max(...all.map(([name]) => name!.length));
  const body = all.map(([name, value]) => `\n    ${name!.padEnd(width)} = ${value}`).join("");
  return `  # ${note}\n  backend "${type}" {${body && `${body}\n  `}}`;
}

/** Statements that add the backend to `stack`, and the names that they need from cdktf. */
export function backendTypeScript(
  backend: Backend,
  hasEnvironments: boolean,
): { code: string; imports: string[] } {
  const { type, construct, settings, flags = [], note } = backend;
  const camelCase = (name: string): string => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  const props = settings.map(([name, value]) => `  ${camelCase(name)}: "${value}",\n`);
  // cdktf's type asks for a connection string, which would put the password into the code.
  if (type === "pg") props.push("  connStr: Token.asString(Token.nullValue()),\n");
  // The engine would keep these states in cdktf.out, which people delete.
  if (type === "local" && hasEnvironments)
    props.push("  workspaceDir: `${process.cwd()}/terraform.tfstate.d`,\n");
  const creation = `new ${construct}(stack${props.length > 0 ? `, {\n${props.join("")}}` : ""});`;
  const overrides = flags.map((name) => `backend.addOverride("${name}", true);`);
  return {
    code: [`// ${note}`, (flags.length > 0 ? "const backend = " : "") + creation, ...overrides].join("\n"),
    imports: type === "pg" ? [construct, "Token"] : [construct],
  };
}
