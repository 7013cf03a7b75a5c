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
      run: |
        # The package's own CLI, by path: npx would fetch a package of that name if this one were missing.
        evalform() { node "$GITHUB_ACTION_PATH/dist/cli/main.mjs" "$@"; }

        read -ra stacks <<< "${STACKS//$'\n'/ }"
        read -ra options <<< "${OPTIONS//$'\n'/ }"
        # Runs that meet at the state's lock take turns.
        planning=(--lock-timeout 10m "${stacks[@]}" "${options[@]}")

        # Status 0: no changes. 1: failure. 2: changes.
        summarize_plan() {
          evalform plan "${planning[@]}" --format markdown --detailed-exitcode | tee -a "$GITHUB_STEP_SUMMARY"
        }

        apply() {
          local status=0
          if [ -n "$DIGEST" ] || DIGEST=$(evalform reviewed-digest "${stacks[@]}"); then
            evalform apply "${planning[@]}" --expect "$DIGEST" && return
            summarize_plan || status=$?
          else
            # With nothing to do there is nothing to review, as after a push that edits a README.
            summarize_plan && return
            status=$?
          fi
          if [ "$status" = 2 ]; then
            printf '\n%s\n' '**These changes are not applied**; the log says why. To approve them, choose "Run workflow" and enter the digest above.' |
              tee -a "$GITHUB_STEP_SUMMARY"
          fi
          return 1
        }

        drift() {
          local status=0
          summarize_plan || status=$?
          case "$status" in
            0) echo "drift=false" >> "$GITHUB_OUTPUT" ;;
            2) echo "drift=true" >> "$GITHUB_OUTPUT" ;;
            *) return 1 ;;
          esac
        }

        # The log quotes prompts, and the runner would obey a line of one that looks like a workflow command.
        resume=$(node -p 'crypto.randomUUID()')
        echo "::stop-commands::$resume"
        trap 'echo "::$resume::"' EXIT

        case "$COMMAND" in
          validate) evalform validate "${stacks[@]}" "${options[@]}" ;;
          comment) evalform comment "${planning[@]}" ;;
          apply) apply ;;
          drift) drift ;;
          *)
            echo "The command must be validate, comment, apply or drift, and is \"$COMMAND\"." >&2
            exit 1
            ;;
        esac
