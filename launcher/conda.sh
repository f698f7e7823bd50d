#!/usr/bin/env bash
# Installs packages from conda-forge, which has the same builds for every Linux. Needs only pip.
# Usage: conda.sh FOLDER FINAL_FOLDER PACKAGE...
set -euo pipefail
umask 022

folder=$1
mkdir -p "${folder%/*}"
# Beside the folder, so that it appears whole or not at all.
work=$(mktemp -d "$folder.XXXXXX")
trap 'rm -rf "$work"' EXIT

export PIP_ROOT_USER_ACTION=ignore
python3 -m pip install --quiet --no-cache-dir --no-deps --only-binary :all: --target "$work/library" py-rattler==0.30.0 >&2
PYTHONPATH=$work/library python3 "${BASH_SOURCE[0]%/*}/conda.py" "$work/cache" "$work/new" "${@:2}" >&2
rm -rf "$folder"
mv "$work/new" "$folder"
