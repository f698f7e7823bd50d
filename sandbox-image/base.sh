#!/usr/bin/env bash
# Builds the sandbox's root file system from Debian packages, with no container registry.
# Usage: base.sh OUT.tar
set -euo pipefail

out=$1
packages=(
  ca-certificates curl wget git openssh-client python3 python3-venv python3-pip python3-dev gcc g++ make libc6-dev
  procps iproute2 netcat-openbsd openssl xz-utils bzip2 unzip zip file less jq strace netbase tzdata
)
options=(
  --variant=minbase
  --dpkgopt='path-exclude=/usr/share/man/*'
  --dpkgopt='path-exclude=/usr/share/locale/*'
  --dpkgopt='path-exclude=/usr/share/doc/*'
  --dpkgopt='path-include=/usr/share/doc/*/copyright'
)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

if command -v micromamba >/dev/null; then
  # Debian's Node is older than many servers ask for.
  micromamba create --quiet --yes --prefix "$work/node" --relocate-prefix /opt/node \
    --override-channels --channel conda-forge 'nodejs=24' uv >&2
  rm -rf "$work/node/conda-meta" "$work/node/share"
  options+=(--customize-hook="copy-in $work/node /opt")
else
  packages+=(nodejs npm libnode-dev)
  # Debian has no uv, and its makers publish it as a wheel.
  python3 -m pip install --quiet --no-deps --only-binary :all: --target "$work/uv" uv >&2
  options+=(--customize-hook="copy-in $work/uv/bin/uv $work/uv/bin/uvx /usr/local/bin")
fi

# Use the Debian mirror that apt uses, and mmdebstrap's own default where apt knows none.
# shellcheck disable=SC2016 # $(REPO_URI) is apt's placeholder
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)

mmdebstrap "${options[@]}" --include="${packages[*]}" trixie "$out" ${mirror:+"$mirror"} >&2
