#!/usr/bin/env bash
# Installs a pinned OpenTofu as PREFIX/bin/tofu, for working on evalform itself.
set -euo pipefail
prefix=$1
version=1.11.5
releases=${TOFU_RELEASES_URL:-https://github.com/opentofu/opentofu/releases/download}

echo "Installing OpenTofu $version in $prefix"
if command -v micromamba >/dev/null; then
  exec micromamba create --quiet --yes --prefix "$PWD/$prefix" --override-channels -c conda-forge "opentofu=$version"
fi

platform=$(node -p 'process.platform + "_" + process.arch.replace("x64", "amd64")')
archive="tofu_${version}_$platform.tar.gz"
download=$(mktemp -d)
trap 'rm -rf "$download"' EXIT
curl -fsSL -o "$download/$archive" "$releases/v$version/$archive"
curl -fsSL "$releases/v$version/tofu_${version}_SHA256SUMS" | grep " $archive\$" >"$download/sums"
(cd "$download" && shasum -a 256 --check sums)
mkdir -p "$prefix/bin"
tar -xzf "$download/$archive" -C "$prefix/bin" tofu
