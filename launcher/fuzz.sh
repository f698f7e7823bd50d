# shellcheck shell=bash disable=SC2154 # root and jdk come from the launcher
# Runs the Jazzer targets, one after another. What they have learnt stays in target/fuzz for the next run.

# Takes a target's name, its class, the seconds and the class path.
run_fuzzer() {
  local folder=$root/target/fuzz/$1 status=0
  mkdir -p "$folder/corpus"
  # Small heap, so that runaway memory is a finding. Jazzer reports any socket as one too.
  (cd "$folder" && LC_ALL=C.UTF-8 "$jdk/bin/java" "@$root/jvm.options" -Xmx512m -XX:+EnableDynamicAgentLoading \
    -XX:-OmitStackTraceInFastThrow -cp "$4" com.code_intelligence.jazzer.Jazzer --target_class="$2" \
    --instrumentation_includes='dev.rugwatch.**' --custom_hook_includes='dev.rugwatch.**' --trace=cov --keep_going=30 \
    -max_total_time="$3" -timeout=30 -max_len=8192 -entropic_scale_per_exec_time=1 -print_final_stats=1 \
    -dict="$root/src/test/resources/fuzz/words.dict" corpus "$root/src/test/resources/fuzz/$1") \
    >"$folder/log" 2>&1 </dev/null || status=$?
  if ((status != 0)) || grep -q '^== Java Exception' "$folder/log"; then
    say "$1 failed; the report and the inputs are in $folder"
    return 1
  fi
  say "$1: $(sed -n 's/^Done \([0-9]*\) runs.*/\1/p' "$folder/log") executions"
}

# Takes a regular expression for the names of targets, and the seconds for each.
run_fuzzers() {
  local pattern=${1:-.} seconds=${2:-300} source name class classes=() failed=false
  [[ $seconds =~ ^[1-9][0-9]{0,6}$ ]] || fail "'$seconds' is not a number of seconds"
  for source in "$root"/src/test/java/dev/rugwatch/{*,*/*}/*Fuzzer.java; do
    class=${source#"$root"/src/test/java/}
    name=${class##*/}
    [[ ! ${name%Fuzzer.java} =~ $pattern ]] || classes+=("${class%.java}")
  done
  ((${#classes[@]})) || fail "no fuzz target matches '$pattern'; docs/fuzzing.md lists them"

  say "Building the fuzz targets"
  maven --quiet test-compile dependency:build-classpath -Dmdep.outputFile=target/fuzz/classpath >&2 ||
    fail "the fuzz targets did not build"
  local path
  path=$root/target/test-classes:$root/target/classes:$(<"$root/target/fuzz/classpath")
  for class in "${classes[@]}"; do
    name=${class##*/}
    run_fuzzer "${name%Fuzzer}" "${class//\//.}" "$seconds" "$path" || failed=true
  done
  ! $failed
}
