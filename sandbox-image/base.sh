#!/usr/bin/env bash
# Builds the sandbox's root file system from Debian and conda-forge packages, with no container registry.
# Usage: base.sh OUT.tar
set -euo pipefail

out=$1
launcher=${BASH_SOURCE[0]%/*}/../launcher
packages=(
  ca-certificates curl wget git openssh-client python3 python3-venv python3-pip python3-dev gcc g++ make libc6-dev
  procps iproute2 netcat-openbsd openssl xz-utils bzip2 unzip zip file less jq strace netbase tzdata
  # A native addon's prebuilt download is sealed off, so it is built. Older node-gyp needs setuptools' distutils.
  python3-setuptools pkgconf libsecret-1-dev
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

# Debian's Node is older than many servers ask for, and it has no uv.
"$launcher/conda.sh" "$work/node" /opt/node nodejs=24 uv
rm -rf "$work/node/conda-meta" "$work/node/share"

# shellcheck disable=SC2016 # mmdebstrap sets $1
"$launcher/debian-root.sh" "${options[@]}" --include="${packages[*]}" --customize-hook="copy-in $work/node /opt" \
  --customize-hook=': >"$1/etc/apt/sources.list"' trixie "$out" >&2
