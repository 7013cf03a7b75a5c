// The GitHub workflows that `evalform init` writes. Their logic lives in action.yml, which they take
// from the installed package, so that the lock file pins the action and the CLI together.
import { ACTIONS } from "./pins";
import { folderLine, TOP, workflowPath, type Place } from "./place";

const MINUTES = { validate: 15, comment: 30, apply: 60, drift: 30, status: 15 };
type Command = keyof typeof MINUTES;

/** Null in a project without environments. */
type Environment = string | null;

interface Job {
  /** Such as `plan`. The environment is added. */
  kind: string;
  environment: Environment;
  /** The job's own keys. */
  settings?: string[];
  command: Command;
  /** For the action. */
  inputs?: string[];
}

const indent = (lines: string[]): string[] => lines.map((line) => `  ${line}`);
const dashed = (...parts: (string | null)[]): string => parts.filter(Boolean).join("-");

/** A required check is known by its name alone, so each folder's must differ. */
export function checkName({ folder }: Place, kind: string, environment: Environment = null): string {
  return dashed(kind, environment) + (folder && ` (${folder})`);
}

function jobText(place: Place, kind: string, environment: Environment, body: string[]): string {
  const name = place.folder ? [`name: ${JSON.stringify(checkName(place, kind, environment))}`] : [];
  return indent([`${dashed(kind, environment)}:`, ...indent([...name, ...body])]).join("\n");
}

const INSTALL = "npm ci --ignore-scripts";
/** Whether npm hoists the package depends on the other members, and `uses` takes only a fixed path. */
const INSTALL_AND_LINK = [
  "- run: |",
  `    ${INSTALL}`,
  "    mkdir -p node_modules",
  '    [ -e node_modules/evalform ] || ln -s "$(npm root)/evalform" node_modules/',
];

/** Only the last step gets secrets, and no package's script runs before it. */
function job(place: Place, { kind, environment, settings = [], command, inputs = [] }: Job): string {
  const inFolder = place.folder ? [folderLine(place)] : [];
  const action = `./${place.folder && `${place.folder}/`}node_modules/evalform`;
  const variables = [
    "MISTRAL_API_KEY: ${{ secrets.MISTRAL_API_KEY }}",
    ...(environment ? [`TF_WORKSPACE: "${environment}"`] : []),
    "# Add the credentials of your state backend here.",
  ];
  const gitHubEnvironment =
    command === "apply"
      ? [`environment: "${environment}"`]
      : ["environment:", `  name: "${environment}"`, "  deployment: false"];
  return jobText(place, kind, environment, [
    ...settings,
    ...(environment ? gitHubEnvironment : []),
    "runs-on: ubuntu-latest",
    `timeout-minutes: ${MINUTES[command]}`,
    "steps:",
    `  - uses: ${ACTIONS.checkout}`,
    "    with:",
    "      persist-credentials: false",
    `  - uses: ${ACTIONS.setupNode}`,
    "    with:",
    "      node-version: 24",
    "      package-manager-cache: false",
    ...indent(place.inWorkspaces ? INSTALL_AND_LINK : [`- run: ${INSTALL}`]),
    ...indent(indent(inFolder)),
    "  - id: evalform",
    `    uses: ${/^[\w./-]+$/.test(action) ? action : JSON.stringify(action)}`,
    "    with:",
    `      command: ${command}`,
    "      engine: ${{ vars.EVALFORM_ENGINE }}",
    ...indent(indent(indent([...inFolder, ...inputs]))),
    ...(command === "validate" ? [] : indent(indent(["env:", ...indent(variables)]))),
  ]);
}

function title({ folder }: Place, kind: string): string {
  return `name: ${folder ? JSON.stringify(`evalform ${kind} (${folder})`) : `evalform ${kind}`}`;
}

function plan(place: Place, environments: Environment[]): string {
  const plans = environments.map((environment) =>
    job(place, {
      kind: "plan",
      environment,
      command: "comment",
      settings: [
        "# GitHub gives no secrets to forks or to Dependabot.",
        "if: >-",
        "  github.event_name == 'merge_group' ||",
        "  (github.event.pull_request.head.repo.full_name == github.repository &&",
        "  github.event.pull_request.user.login != 'dependabot[bot]')",
        "permissions:",
        "  contents: read",
        "  pull-requests: write",
        "concurrency:",
        `  group: ${dashed("evalform", place.slug, "plan", environment)}-\${{ github.ref }}`,
        "  cancel-in-progress: false",
      ],
    }),
  );
  return `# Checks every pull request, and keeps its plan in a comment.
# The action keeps the verdicts of judge tests (.evalform/cache) between the runs of one pull request.
${title(place, "plan")}

on:
  pull_request:
  merge_group:

permissions:
  contents: read

jobs:
  # Needs no secrets and no state, so it is safe for forks.
${job(place, { kind: "validate", environment: null, command: "validate" })}

${plans.join("\n\n")}
`;
}

const ON_DEFAULT_BRANCH = "github.ref == format('refs/heads/{0}', github.event.repository.default_branch)";

/** A run by hand starts at the environment that it names. */
function whenToApply(environment: Environment, previous: Environment | undefined): string[] {
  if (!environment) return [`if: ${ON_DEFAULT_BRANCH}`];
  const inTurn = previous ? `needs.apply-${previous}.result == 'success'` : "github.event_name == 'push'";
  return [
    ...(previous ? [`needs: apply-${previous}`] : []),
    "if: >-",
    `  !cancelled() && ${ON_DEFAULT_BRANCH} &&`,
    `  (${inTurn} || inputs.environment == '${environment}')`,
  ];
}

function apply(place: Place, environments: Environment[]): string {
  const applies = environments.map((environment, index) =>
    job(place, {
      kind: "apply",
      environment,
      command: "apply",
      settings: [
        ...whenToApply(environment, environments[index - 1]),
        "concurrency:",
        `  group: ${dashed("evalform", place.slug, "apply", environment)}`,
        "  cancel-in-progress: false",
        '  # One run waits, and a newer one replaces it. On github.com, "queue: max" here keeps up to 100.',
      ],
      inputs: [
        environment
          ? `digest: \${{ inputs.environment == '${environment}' && inputs.digest || '' }}`
          : "digest: ${{ inputs.digest }}",
      ],
    }),
  );
  const choice = `
      environment:
        description: The environment of that plan. Later ones follow, as after a merge.
        required: true
        type: choice
        options: ${JSON.stringify(environments).replaceAll(",", ", ")}`;
  return `# Applies what the merged pull request's comment showed, and nothing else.
# If the plan has changed since, the run fails and its summary shows the new plan. To approve that one,
# choose "Run workflow" and enter its digest.
${title(place, "apply")}

on:
  push:
    branches: [main, master] # Name your default branch here.
  workflow_dispatch:
    inputs:
      digest:
        description: The digest of the plan that you approve
        required: true
        type: string${environments[0] ? choice : ""}

permissions:
  contents: read
  pull-requests: read

jobs:
${applies.join("\n\n")}
`;
}

function drift(place: Place, environments: Environment[]): string {
  const jobs = environments.flatMap((environment) => [
    job(place, {
      kind: "check",
      environment,
      command: "drift",
      settings: ["outputs:", "  drift: ${{ steps.evalform.outputs.drift }}"],
    }),
    jobText(place, "drift", environment, [
      `needs: ${dashed("check", environment)}`,
      `if: needs.${dashed("check", environment)}.outputs.drift == 'true'`,
      "permissions: {}",
      "runs-on: ubuntu-latest",
      "timeout-minutes: 5",
      "steps:",
      "  - run: |",
      `      echo "::error title=Drift::The workspace differs from Git. The run's summary shows how."`,
      "      exit 1",
    ]),
    job(place, { kind: "status", environment, command: "status" }),
  ]);
  return `# Compares the workspace with the default branch, and changes nothing.
# "drift" fails when they differ. "check" fails when they could not be compared.
# "status" runs \`evalform status --check --managed\`, which fails when scores of this code's live evals do not arrive.
${title(place, "drift")}

on:
  schedule:
    - cron: "17 6 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
${jobs.join("\n\n")}
`;
}

/** Each file's text, by its path from the project's folder. */
export function workflowFiles(place: Place = TOP, names: string[] = []): Record<string, string> {
  const environments = names.length > 0 ? names : [null];
  return {
    [workflowPath(place, "plan")]: plan(place, environments),
    [workflowPath(place, "apply")]: apply(place, environments),
    [workflowPath(place, "drift")]: drift(place, environments),
  };
}
