#!/usr/bin/env bash
# Runs mmdebstrap with the Debian mirror and the proxy that apt uses, or with its own default where apt knows none.
# Usage: debian-root.sh [OPTION...] SUITE TARGET
set -euo pipefail

# shellcheck disable=SC2016 # $(REPO_URI) is apt's placeholder
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
# Debian's cloud images name a file that lists mirrors.
if [[ $mirror == mirror+file:* ]]; then
  list=${mirror#mirror+file:}
  mirror=$(sed -nE 's,^(https?://[^[:space:]]+).*,\1,p' "${list%/}" | sed -n 1p)
fi
[[ $mirror == http?(s)://* ]] || mirror=

eval "$(apt-config shell http_proxy Acquire::http::Proxy https_proxy Acquire::https::Proxy)"
export http_proxy=${http_proxy:-${HTTP_PROXY-}} https_proxy=${https_proxy:-${HTTPS_PROXY-}} no_proxy=${no_proxy:-${NO_PROXY-}}

exec mmdebstrap "$@" ${mirror:+"$mirror"}
