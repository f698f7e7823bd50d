# shellcheck shell=bash disable=SC2154 # root and jdk come from the launcher
# Runs the benchmark or the soak. Both are built with the tests, whose stand-ins they use, and take too long for CI.

# Takes the main class and its arguments.
run_measurement() {
  ((EUID == 0)) || fail "this starts sandboxes and namespaces itself; run it as root"
  build_if_stale
  # shellcheck source=launcher/checks.sh
  source "$root/launcher/checks.sh"
  install_node_tools
  [[ $1 != *Benchmark ]] || install_python_tools
  cd "$root" || return
  say "Building the measuring tools"
  maven --quiet -Dmdep.outputFile=target/test-classpath test-compile dependency:build-classpath >&2 ||
    fail "the measuring tools did not build"
  LC_ALL=C.UTF-8 exec "$jdk/bin/java" @jvm.options \
    -Djava.util.logging.manager=org.jboss.logmanager.LogManager \
    -cp "target/test-classes:target/classes:$(<target/test-classpath)" "$@"
}
