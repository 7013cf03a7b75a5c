#!/usr/bin/env bash
# Installs the tools that evalform is measured against, then runs the benchmark. Needs micromamba.
set -euo pipefail
if [ ! -d .tools/peer/plugins ]; then
  micromamba create --quiet --yes --prefix "$PWD/.tools/peer" --override-channels -c conda-forge \
    terraform-provider-restapi=3.0.0 opentofu=1.11.5 >&2
fi
[ -d tools/node_modules ] || npm ci --prefix tools --ignore-scripts --no-audit --no-fund >&2
PATH="$PATH:$PWD/.tools/peer/bin" exec tsx bench/main.ts "$@"
