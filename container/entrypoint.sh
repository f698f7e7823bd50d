#!/usr/bin/env bash
# Runs Rugwatch under an init. In a privileged container, first makes room for an engine of its own.
set -euo pipefail

readonly cgroups=/sys/fs/cgroup

# Shows this container's cgroup as the root, which is how /proc names cgroups in the new namespace.
mount_unified() {
  if mountpoint --quiet "$1"; then umount --recursive "$1"; else mkdir -p "$1"; fi
  mount --types cgroup2 --options nosuid,nodev,noexec cgroup2 "$1"
}

# A cgroup cannot both hold processes and hand controllers to its children.
delegate_controllers() {
  local controllers processes process
  if ! read -r -a controllers <"$cgroups/cgroup.controllers"; then
    echo "warning: this container has no cgroup controllers, so sandboxes have no caps" >&2
    return
  fi
  mkdir -p "$cgroups/init"
  # An exec into the container can add a process between the two steps.
  for _ in {1..50}; do
    mapfile -t processes <"$cgroups/cgroup.procs"
    for process in "${processes[@]}"; do
      echo "$process" 2>/dev/null >"$cgroups/init/cgroup.procs" || true
    done
    if echo "${controllers[@]/#/+}" 2>/dev/null >"$cgroups/cgroup.subtree_control"; then return; fi
    sleep 0.1
  done
  echo "rugwatch: cannot hand cgroup controllers to the engine, so sandboxes would have no caps" >&2
  exit 4
}

if ((EUID == 0)) && [[ -w $cgroups ]]; then
  # Kubernetes leaves a privileged container in the node's cgroup namespace, where sandboxes would escape the pod's limits.
  if [[ -z ${RUGWATCH_NESTED-} ]]; then RUGWATCH_NESTED=1 exec unshare --cgroup "$0" "$@"; fi
  if [[ -e $cgroups/cgroup.controllers ]]; then
    mount_unified "$cgroups"
    delegate_controllers
  else
    mount_unified "$cgroups/unified"
  fi
  # After a restart, the engine's old pid files would name other processes.
  mount --types tmpfs --options mode=755 tmpfs /run/rugwatch
fi

command=(java "@$RUGWATCH_INSTALLATION/jvm.options")
# A short run is over before the optimising compiler pays for itself.
[[ ${1-} == serve ]] || command+=(-XX:TieredStopAtLevel=1)
exec tini -s -- "${command[@]}" -jar "$RUGWATCH_INSTALLATION/target/quarkus-app/quarkus-run.jar" "$@"
