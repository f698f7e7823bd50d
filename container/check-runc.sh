#!/usr/bin/env bash
# runc for check.sh. For a privileged container Docker 20.10 asks for every capability, which fails on a
# machine that lacks one. This asks only for those that the engine has.
set -euo pipefail

previous=
for argument; do
  if [[ $previous == --bundle ]]; then
    held=$(LC_ALL=C setpriv --dump | sed -n 's/^Capability bounding set: //p')
    config=$(jq --arg held "$held" '($held | ascii_upcase | split(",") | map("CAP_" + .)) as $held
      | .process.capabilities[] |= map(select(IN($held[])))' "$argument/config.json")
    printf '%s\n' "$config" >"$argument/config.json"
  fi
  previous=$argument
done
exec runc "$@"
