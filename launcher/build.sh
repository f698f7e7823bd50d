# shellcheck shell=bash disable=SC2154 # root, jdk and trust_options come from the launcher
# Builds the probe and the jar when their sources are newer. The jar builds the sandbox image itself.

readonly jar=$root/target/quarkus-app/quarkus-run.jar

maven() {
  (cd "$root" && JAVA_HOME=$jdk MAVEN_OPTS="${MAVEN_OPTS-} ${trust_options[*]}" mvn --batch-mode --no-transfer-progress "$@")
}

# Takes a stamp's name and its sources.
stale() {
  local stamp=$root/target/$1.stamp
  shift
  [[ ! -e $stamp || -n $(cd "$root" && find "$@" -newer "$stamp" -print -quit) ]]
}

probe_is_stale() { stale probe bpf; }

jar_is_stale() { [[ ! -e $jar ]] || stale jar pom.xml src/main migrations; }

build_probe() {
  local name
  mkdir -p "$root/target/bpf"
  for name in probe redirect; do
    clang -O2 -g -Wall -Werror -target bpf -c "$root/bpf/$name.bpf.c" -o "$root/target/bpf/$name.bpf.o" || return
  done
}

build_jar() {
  # Quarkus would index the classes of sources that are gone.
  rm -rf "$root/target/classes"
  maven --quiet -Dmaven.test.skip=true package
}

# The stamp has the time at which the build began, so that an edit during it is not missed.
build() {
  local log=$root/target/$1.log stamp=$root/target/$1.stamp
  say "$2"
  touch "$stamp.new"
  "build_$1" >"$log" 2>&1 </dev/null || fail "the $1 did not build; the output is in $log"
  mv "$stamp.new" "$stamp"
}

build_if_stale() {
  probe_is_stale || jar_is_stale || return 0
  mkdir -p "$root/target"
  {
    flock 9
    if probe_is_stale; then build probe "Building the eBPF probe"; fi
    if jar_is_stale; then build jar "Building Rugwatch; the first time takes a few minutes"; fi
  } 9>"$root/target/build.lock"
}
