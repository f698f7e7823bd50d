# shellcheck shell=bash
# What Rugwatch needs from the machine, and installing it.

readonly cannot_do_the_job=4
readonly conda_jdk=${XDG_CACHE_HOME:-${HOME:-/root}/.cache}/rugwatch/jdk-25

say() { printf '%s\n' "$*" >&2; }

fail() {
  say "rugwatch: $*"
  exit "$cannot_do_the_job"
}

have() { command -v "$1" >/dev/null; }

can_sudo() { have sudo && { [[ -t 0 ]] || sudo -n true 2>/dev/null; }; }

# A release has the jar and the probe ready built.
# shellcheck disable=SC2154 # root comes from the launcher
from_source() { [[ -e $root/pom.xml ]]; }

# Whether this user has been given CAP_PERFMON and CAP_BPF.
may_load_probes() {
  local name bits
  while read -r name bits; do
    [[ $name != CapAmb: ]] || return $(((0x$bits >> 38 & 3) != 3))
  done </proc/self/status
  return 1
}

# Sets $jdk and $trust_options. Reads each JDK's release file, since starting one would be slow.
# shellcheck disable=SC2034 # the launcher reads trust_options
find_jdk() {
  local line
  trust_options=()
  for jdk in "${JAVA_HOME-}" /usr/lib/jvm/* /opt/java/* "${HOME-}"/.sdkman/candidates/java/* "$conda_jdk/lib/jvm"; do
    [[ -x $jdk/bin/javac && -r $jdk/release ]] || continue
    while IFS= read -r line; do
      if [[ $line == JAVA_VERSION=\"25* ]]; then
        # A JDK from elsewhere does not know the authorities that this machine trusts.
        if [[ $jdk == "$conda_jdk"/* && -r /etc/ssl/certs/java/cacerts ]]; then
          trust_options=(-Djavax.net.ssl.trustStore=/etc/ssl/certs/java/cacerts)
        fi
        return 0
      fi
    done <"$jdk/release"
  done
  return 1
}

need_program() { have "$1" || missing+=("$2"); }

need_file() { [[ -e $1 ]] || missing+=("$2"); }

# Sets $missing to the Debian packages that these uses lack: build, scan, benchmark, quick, test.
find_missing() {
  local use
  missing=()
  for use; do
    case $use in
    build)
      if ! from_source; then
        [[ $(ldconfig -p) == *libbpf.so.1* ]] || missing+=(libbpf1)
        continue
      fi
      need_program mvn maven
      need_program clang clang
      need_file /usr/include/bpf/bpf_helpers.h libbpf-dev
      ;;
    scan)
      need_program ip iproute2
      need_program nsenter util-linux
      need_program mmdebstrap mmdebstrap
      need_file /usr/share/keyrings/debian-archive-keyring.gpg debian-archive-keyring
      have micromamba || have pip || have pip3 || missing+=(python3-pip)
      [[ -n ${DOCKER_HOST-} || -S /var/run/docker.sock ]] || need_program dockerd docker.io
      ;;
    benchmark)
      need_program npm npm
      need_program nginx nginx-light
      need_program wrk wrk
      python3 -c "import ensurepip" 2>/dev/null || missing+=(python3-venv)
      ;;
    quick)
      need_program mvn maven
      need_program npm npm
      ;;
    test)
      need_program shellcheck shellcheck
      need_program clang-format clang-format
      need_program chromium chromium
      need_program git git
      # For the local registry that tests publish to, and for checking JavaScript.
      need_program npm npm
      python3 -c "import ensurepip" 2>/dev/null || missing+=(python3-venv)
      ;;
    esac
  done
}

apt_has_jdk() { [[ $(apt-cache policy openjdk-25-jdk-headless 2>/dev/null) == *Candidate:\ [0-9]* ]]; }

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Asks on a terminal. Without one, only root goes ahead.
may_install() {
  local answer
  if [[ -t 0 && -t 2 ]]; then
    read -r -p "Rugwatch needs $1. Install now? [Y/n] " answer
    [[ $answer != [Nn]* ]]
  else
    ((EUID == 0))
  fi
}

require() {
  find_missing "$@"
  local has_jdk=true
  find_jdk || has_jdk=false
  if $has_jdk && ((${#missing[@]} == 0)); then return; fi

  local wanted=${missing[*]}
  $has_jdk || wanted="a JDK 25${wanted:+ and }$wanted"
  have apt-get || fail "this system lacks $wanted (Debian's names); install them and run this again"
  may_install "$wanted" || fail "this machine lacks $wanted; \`$0 doctor\` gives the commands"

  local log
  log=$(mktemp)
  say "Installing $wanted"
  # One unreachable source must not stop the others from being used.
  as_root apt-get update >"$log" 2>&1 </dev/null || true
  if ! $has_jdk && apt_has_jdk; then missing+=(openjdk-25-jdk-headless); fi
  if ((${#missing[@]})); then
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
      -o DPkg::Lock::Timeout=300 "${missing[@]}" >>"$log" 2>&1 </dev/null ||
      fail "apt could not install ${missing[*]}; its output is in $log"
  fi
  if ! find_jdk && have micromamba; then
    micromamba create --yes --prefix "$conda_jdk" --override-channels --channel conda-forge 'openjdk=25' >>"$log" 2>&1 ||
      fail "micromamba could not install a JDK 25; its output is in $log"
  fi
  find_jdk || fail "no JDK 25 was found and apt has none; install one, such as Temurin 25, and set JAVA_HOME"
  rm -f "$log"
}
