#!/usr/bin/env bash
# runc for check.sh. For a privileged container and its health check Docker 20.10 asks for every capability, which
# fails on a machine that lacks one. This asks only for those that the engine has.
set -euo pipefail

# Takes a file, and the path of the process in it.
ask_for_less() {
  local held config
  held=$(LC_ALL=C setpriv --dump | sed -n 's/^Capability bounding set: //p')
  config=$(jq --arg held "$held" '($held | ascii_upcase | split(",") | map("CAP_" + .)) as $held
    | '"$2"'.capabilities[] |= map(select(IN($held[])))' "$1")
  printf '%s\n' "$config" >"$1"
}

previous=
for argument; do
  case $previous in
  --bundle) ask_for_less "$argument/config.json" .process ;;
  --process) ask_for_less "$argument" "" ;;
  esac
  previous=$argument
done
exec runc "$@"
