// The GitHub workflows that `evalform init` writes. Their logic lives in action.yml, which they take
// from the installed package, so that the lock file pins the action and the CLI together.

type Command = "validate" | "comment" | "apply" | "drift";

/** Only the last step gets secrets, so no install script sees them. */
function steps(command: Command): string {
  const digest = `
          digest: \${{ inputs.digest }}`;
  const secrets = `
        env:
          MISTRAL_API_KEY: \${{ secrets.MISTRAL_API_KEY }}
          # Add the credentials of your state backend here.`;
  return `runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - run: npm ci
      - id: evalform
        uses: ./node_modules/evalform
        with:
          command: ${command}
          engine: \${{ vars.EVALFORM_ENGINE }}${command === "apply" ? digest : ""}${command === "validate" ? "" : secrets}`;
}

const plan = `# Checks every pull request, and keeps its plan in one comment.
name: evalform plan

on: pull_request

permissions:
  contents: read

jobs:
  # Needs no secrets and no state, so it is safe for forks.
  validate:
    ${steps("validate")}

  plan:
    # GitHub gives no secrets to forks or to Dependabot.
    if: >-
      github.event.pull_request.head.repo.full_name == github.repository &&
      github.event.pull_request.user.login != 'dependabot[bot]'
    permissions:
      contents: read
      pull-requests: write
    concurrency:
      group: evalform-plan-\${{ github.event.pull_request.number }}
      cancel-in-progress: false
    ${steps("comment")}
`;

const apply = `# Applies what the merged pull request's comment showed, and nothing else.
# If the plan has changed since, the run fails and its summary shows the new plan. To approve that one,
# choose "Run workflow" and enter its digest.
name: evalform apply

on:
  push:
    branches: [main, master] # Name your default branch here.
  workflow_dispatch:
    inputs:
      digest:
        description: The digest of the plan that you approve
        required: true
        type: string

permissions:
  contents: read
  pull-requests: read

jobs:
  apply:
    if: github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    concurrency:
      group: evalform-apply
      cancel-in-progress: false
    ${steps("apply")}
`;

const drift = `# Compares the workspace with the default branch, and changes nothing.
# "drift" fails when they differ. "check" fails when they could not be compared.
name: evalform drift

on:
  schedule:
    - cron: "17 6 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    outputs:
      drift: \${{ steps.evalform.outputs.drift }}
    ${steps("drift")}

  drift:
    needs: check
    if: needs.check.outputs.drift == 'true'
    permissions: {}
    runs-on: ubuntu-latest
    steps:
      - run: |
          echo "::error title=Drift::The workspace differs from Git. The run's summary shows how."
          exit 1
`;

/** Each file's text, by its path in the repository. */
export function workflowFiles(): Record<string, string> {
  return {
    ".github/workflows/evalform-plan.yml": plan,
    ".github/workflows/evalform-apply.yml": apply,
    ".github/workflows/evalform-drift.yml": drift,
  };
}
