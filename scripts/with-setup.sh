#!/usr/bin/env bash
# Runs a command with all that it needs: the npm packages, a fresh build and an engine.
set -euo pipefail
cd "$(dirname "$0")/.."
export PATH="$PWD/node_modules/.bin:$PATH:$PWD/.tools/engine/bin" CHECKPOINT_DISABLE=1

if [ ! node_modules/.package-lock.json -nt package-lock.json ]; then
  npm ci --ignore-scripts --no-audit --no-fund >&2
fi
npm run --silent build >&2
if ! command -v terraform >/dev/null && ! command -v tofu >/dev/null; then
  bash scripts/install-tofu.sh .tools/engine >&2
fi
exec "$@"
