# shellcheck shell=bash disable=SC2154 # missing and cannot_do_the_job come from the launcher
# Says what this machine lacks and what mends it. Changes nothing.

# Takes a check's name, how bad a failure is (missing or note), the remedy, and the command that tests it.
check() {
  local name=$1 status=$2 remedy=$3
  if "${@:4}"; then status=ok remedy=; fi
  [[ $status != missing ]] || healthy=false
  if [[ $format == json ]]; then
    rows+=("{\"check\":\"$name\",\"status\":\"$status\",\"remedy\":\"$remedy\"}")
  else
    printf '%-8s %s%s\n' "$status" "$name" "${remedy:+: $remedy}"
  fi
}

kernel_is_recent() { printf '5.17\n%s\n' "$(uname -r)" | sort --version-sort --check=quiet; }

has_unified_cgroups() { [[ -e /sys/fs/cgroup/cgroup.controllers || -e /sys/fs/cgroup/unified/cgroup.controllers ]]; }

can_be_root() { ((EUID == 0)) || have sudo; }

engine_is_usable() {
  if [[ -n ${DOCKER_HOST-} ]]; then
    [[ $DOCKER_HOST != unix://* || -S ${DOCKER_HOST#unix://} ]]
  else
    [[ -S /var/run/docker.sock ]] || have dockerd
  fi
}

doctor() {
  local format healthy=true rows=() install="sudo apt-get install"
  case $* in
  "" | --format[=\ ]text) format=text ;;
  --format[=\ ]json) format=json ;;
  *)
    say "rugwatch: doctor takes only --format text or --format json"
    return 2
    ;;
  esac
  have apt-get || install="install what Debian calls"
  local get_jdk="install one, such as Temurin 25, and set JAVA_HOME" get_engine="$install docker.io"
  if apt_has_jdk; then
    get_jdk="$install openjdk-25-jdk-headless"
  elif have micromamba; then
    get_jdk="any other rugwatch command installs one with micromamba"
  fi
  [[ -z ${DOCKER_HOST-} ]] || get_engine="nothing listens at DOCKER_HOST; unset it and Rugwatch starts its own"
  find_missing build scan

  check "Linux on x86-64" missing "run Rugwatch in an x86-64 Linux machine" test "$(uname -sm)" = "Linux x86_64"
  check "kernel 5.17 or later" missing "upgrade the kernel" kernel_is_recent
  check "kernel type information (BTF)" missing "use a kernel built with CONFIG_DEBUG_INFO_BTF=y" test -r /sys/kernel/btf/vmlinux
  check "cgroup v2" missing "boot with systemd.unified_cgroup_hierarchy=1" has_unified_cgroups
  check "root or sudo" missing "run Rugwatch as root" can_be_root
  check "JDK 25" missing "$get_jdk" find_jdk
  check "system packages" missing "$install ${missing[*]}" test "${#missing[@]}" = 0
  check "Docker engine" missing "$get_engine" engine_is_usable
  check "Node 24 in the sandbox" note "without micromamba it has Debian's Node 20, on which some servers do not start" have micromamba

  [[ $format != json ]] || (IFS=, && printf '{"ok":%s,"checks":[%s]}\n' "$healthy" "${rows[*]}")
  $healthy || return "$cannot_do_the_job"
}
