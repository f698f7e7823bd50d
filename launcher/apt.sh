#!/usr/bin/env bash
# Installs Debian packages, as root. Unlike apt alone, it leaves their daemons stopped, now and after a restart.
set -euo pipefail
shopt -s nullglob
PATH=$PATH:/usr/sbin:/sbin

readonly policy=/usr/sbin/policy-rc.d

enabled() {
  printf '%s\n' /etc/systemd/system/*.wants/{docker,containerd,nginx}.* /etc/rc2.d/S??{docker,nginx} | sort
}

# One unreachable source must not stop the others from being used.
apt-get update || true

before=$(enabled)
# A policy that is there already is the administrator's.
if [[ ! -e $policy ]]; then
  trap 'rm -f "$policy"' EXIT
  printf '#!/bin/sh\nexit 101\n' >"$policy"
  chmod 755 "$policy"
fi
DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends -o DPkg::Lock::Timeout=300 "$@"

comm -13 <(echo "$before") <(enabled) | while read -r link; do
  case $link in
  /etc/systemd/*) rm -f "$link" ;;
  /etc/rc2.d/*) update-rc.d "${link#/etc/rc2.d/S??}" disable ;;
  esac
done
