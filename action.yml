name: evalform
description: >-
  Validate, plan and apply Mistral scorers and live evals.
  Install the package first, then use it as ./node_modules/evalform.

inputs:
  command:
    description: validate, comment, apply, drift or status
    required: true
  digest:
    description: For apply, the digest of the approved plan. By default, that of the merged pull request's comment.
    default: ""
  label:
    description: For comment and apply, tells apart several plans of one folder. By default, TF_WORKSPACE.
    default: ""
  engine:
    description: terraform (the default) or tofu
    default: ""
  engine-version:
    description: The release to install. By default, the engine on PATH, or else Terraform 1.15.5 or OpenTofu 1.11.5.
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
        VERSION: ${{ inputs.engine-version }}
      run: |
        if [ -n "$VERSION" ] || ! command -v "$ENGINE"; then echo "missing=$ENGINE" >> "$GITHUB_OUTPUT"; fi

    # Their wrappers would change the engine's output and exit codes.
    - if: steps.engine.outputs.missing == 'terraform'
      uses: hashicorp/setup-terraform@dfe3c3f87815947d99a8997f908cb6525fc44e9e # v4.0.1
      with:
        terraform_version: ${{ inputs.engine-version || '1.15.5' }}
        terraform_wrapper: false
    - if: steps.engine.outputs.missing == 'tofu'
      uses: opentofu/setup-opentofu@a1320f892987e89d278cc92dc5adc984fb93aca4 # v2.0.2
      with:
        tofu_version: ${{ inputs.engine-version || '1.11.5' }}
        tofu_wrapper: false

    # Whoever writes the verdicts can forge a passed test. GitHub offers a pull request its own entries, and then
    # those that any workflow saved on the default branch. So each pull request gets a name that takes the secret to guess.
    - id: verdicts
      if: inputs.command == 'comment'
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        SUBJECT: ${{ github.repository }} ${{ github.ref }} ${{ inputs.working-directory }} ${{ inputs.stacks }} ${{ inputs.label }}
      run: |
        # Nor do verdicts count that came with the commit.
        rm -rf .evalform/cache
        if [ -d cases ] && [ -n "${EVALFORM_REVIEW_SECRET:-$MISTRAL_API_KEY}" ]; then
          name=$(node -p '
            const { EVALFORM_REVIEW_SECRET, MISTRAL_API_KEY, SUBJECT, TF_WORKSPACE } = process.env;
            const hmac = require("crypto").createHmac("sha256", EVALFORM_REVIEW_SECRET || MISTRAL_API_KEY);
            hmac.update(["verdicts", SUBJECT, TF_WORKSPACE].join(" ")).digest("hex")')
          printf '%s\n' "name=evalform-$name-" "path=$PWD/.evalform/cache" >> "$GITHUB_OUTPUT"
        fi
    - if: steps.verdicts.outputs.name != ''
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.verdicts.outputs.path }}
        key: ${{ steps.verdicts.outputs.name }}${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: ${{ steps.verdicts.outputs.name }}

    - id: run
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      # Inputs reach the script as variables, never as part of its text.
      env:
        COMMAND: ${{ inputs.command }}
        DIGEST: ${{ inputs.digest }}
        LABEL: ${{ inputs.label }}
        STACKS: ${{ inputs.stacks }}
        OPTIONS: ${{ inputs.options }}
        EVALFORM_ENGINE: ${{ inputs.engine || 'terraform' }}
        EVALFORM_GITHUB_TOKEN: ${{ inputs.github-token }}
      run: |
        # The package's own CLI, by path: npx would fetch a package of that name if this one were missing.
        # In the background, because bash runs no trap while it waits for a command in the foreground.
        evalform() {
          node "$GITHUB_ACTION_PATH/dist/cli/main.mjs" "$@" &
          wait "$!"
        }

        # To cancel, the runner sends this shell alone SIGINT, then SIGTERM after 7.5 s, and kills it 2.5 s later.
        # The engine may need longer to save the state, so on SIGTERM the next step takes over the waiting.
        stop() {
          trap - EXIT
          for cli in $(jobs -p); do
            if kill -TERM "$cli" 2> /dev/null; then echo "stopping=$cli" >> "$GITHUB_OUTPUT"; fi
          done
        }
        trap 'stop; wait; exit 1' INT
        trap 'stop; exit 1' TERM

        read -ra stacks <<< "${STACKS//$'\n'/ }"
        read -ra options <<< "${OPTIONS//$'\n'/ }"
        # The other steps, and the search for the reviewed plan, would stay in the wrong folder.
        for word in "${stacks[@]}" "${options[@]}"; do
          if [[ $word == --chdir || $word == --chdir=* ]]; then
            echo "Name the folder in the input working-directory, and not with --chdir." >&2
            exit 1
          fi
        done
        # Runs that meet at the state's lock take turns.
        planning=(--lock-timeout 10m "${stacks[@]}" "${options[@]}")
        # A pipe or $(…) would put a subshell between this one and the CLI.
        result=$(mktemp "${RUNNER_TEMP:-/tmp}/evalform.XXXXXX")

        # Status 0: no changes. 1: failure. 2: changes.
        plan() { evalform plan "${planning[@]}" --format markdown --detailed-exitcode > "$result"; }
        summarize() { tee -a "$GITHUB_STEP_SUMMARY"; }

        find_digest() {
          local subject=("--label=$LABEL" "${stacks[@]}") previous=
          for option in "${options[@]}"; do
            if [[ $option == --var-file* || $previous == --var-file ]]; then subject+=("$option"); fi
            previous=$option
          done
          evalform reviewed-digest "${subject[@]}" > "$result" && DIGEST=$(< "$result")
        }

        # With nothing to do there is nothing to review, as after a push that edits a README. The state may still
        # have something to record, such as a pause made in Studio. With no terminal, this apply refuses to do more.
        record() { evalform apply "${planning[@]}" < /dev/null; }

        apply() {
          local status=0 markdown
          plan || status=$?
          markdown=$(< "$result")
          if [ "$status" = 0 ]; then
            record || status=1
          elif [ "$status" = 2 ] && { [ -n "$DIGEST" ] || find_digest; }; then
            evalform apply "${planning[@]}" --expect "$DIGEST" && return
            # It may have applied a part.
            plan && status=1 || status=$?
            markdown=$(< "$result")
          fi
          summarize <<< "$markdown"
          if [ "$status" = 2 ]; then
            summarize <<< $'\n''**These changes are not applied**; the log says why. To approve them, choose "Run workflow" and enter the digest above.'
          fi
          [ "$status" = 0 ]
        }

        drift() {
          local status=0
          plan || status=$?
          summarize < "$result"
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
          comment) evalform comment "--label=$LABEL" "${planning[@]}" ;;
          apply) apply ;;
          drift) drift ;;
          status) evalform status --check --managed "${options[@]}" ;;
          *)
            echo "The command must be validate, comment, apply, drift or status, and is \"$COMMAND\"." >&2
            exit 1
            ;;
        esac

    # GitHub gives such steps five minutes after a cancellation. When the job ends, it kills what still runs.
    - if: always() && steps.run.outputs.stopping != ''
      shell: bash
      env:
        CLI: ${{ steps.run.outputs.stopping }}
      run: |
        while kill -0 "$CLI" 2> /dev/null; do sleep 0.2; done

    # Also after a failed test or a cancellation: the calls are paid for.
    - if: always() && steps.verdicts.outputs.name != ''
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.verdicts.outputs.path }}
        key: ${{ steps.verdicts.outputs.name }}${{ github.run_id }}-${{ github.run_attempt }}
