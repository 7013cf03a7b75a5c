name: evalform
description: >-
  Validate, plan and apply Mistral scorers and live evals.
  Install the package first, then use it as ./node_modules/evalform.

inputs:
  command:
    description: validate, comment, apply or drift
    required: true
  digest:
    description: For apply, the digest of the approved plan. By default, that of the merged pull request's comment.
    default: ""
  engine:
    description: terraform (the default) or tofu. Its latest release is installed unless it is on PATH.
    default: ""
  working-directory:
    description: The folder with cdktf.json or the .tf files
    default: "."
  stacks:
    description: The stacks to work on, separated by spaces. By default, all.
    default: ""
  options:
    description: More options for the command, separated by spaces
    default: ""
  github-token:
    description: Writes the plan comment and reads it back. Give comment and apply tokens of the same account.
    default: ${{ github.token }}

outputs:
  drift:
    description: For drift, "true" when the workspace differs from the code, else "false"
    value: ${{ steps.run.outputs.drift }}

runs:
  using: composite
  steps:
    - id: engine
      shell: bash
      env:
        ENGINE: ${{ inputs.engine || 'terraform' }}
      run: command -v "$ENGINE" || echo "missing=$ENGINE" >> "$GITHUB_OUTPUT"

    # Their wrappers would change the engine's output and exit codes.
    - if: steps.engine.outputs.missing == 'terraform'
      uses: hashicorp/setup-terraform@v4
      with:
        terraform_wrapper: false
    - if: steps.engine.outputs.missing == 'tofu'
      uses: opentofu/setup-opentofu@v2
      with:
        tofu_wrapper: false

    - id: run
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs reach the script as variables, never as part of its text.
      env:
        COMMAND: ${{ inputs.command }}
        DIGEST: ${{ inputs.digest }}
        STACKS: ${{ inputs.stacks }}
        OPTIONS: ${{ inputs.options }}
        EVALFORM_ENGINE: ${{ inputs.engine || 'terraform' }}
        EVALFORM_GITHUB_TOKEN: ${{ inputs.github-token }}
      run: bash "$GITHUB_ACTION_PATH/action.sh"
