#!/usr/bin/env bash
# What bare-root.sh does inside its system.
set -euo pipefail
shopt -s nullglob
cd "$(dirname "$0")/.."

readonly package=npm:@modelcontextprotocol/server-memory port=$((20000 + RANDOM % 10000))
newcomer=(runuser --user newcomer -- env HOME=/home/newcomer)
as=()
[[ $1 == root ]] || as=("${newcomer[@]}" sudo)

fail() {
  echo "first-run.sh: $*" >&2
  exit 1
}

get() {
  python3 -c 'import sys, urllib.request as r; print(r.urlopen(sys.argv[1]).read().decode())' \
    "http://127.0.0.1:$port$1" 2>/dev/null
}

"${as[@]}" ./rugwatch serve --port "$port" --watch "$package" </dev/null &
service=$!
until [[ $(get "/v1/lookup?package=$package") == *'"status":"done"'*'"verdict":"'@(baseline|changed|unchanged|review)'"'* ]]; do
  if ((SECONDS > 1800)) || ! kill -0 "$service"; then fail "the service published no verdict"; fi
  sleep 2
done
kill "$service"
wait "$service" || true
echo "The service published a verdict after $SECONDS s"

enabled=(/etc/systemd/system/*.wants/{docker,containerd}.* /etc/rc2.d/S??docker /usr/sbin/policy-rc.[d])
[[ ${#enabled[@]} == 0 && ! -S /run/docker.sock ]] || fail "the machine's own engine is in use: ${enabled[*]}"
"${as[@]}" ./rugwatch doctor

if [[ $1 == sudo ]]; then
  echo '{"mcpServers": {"the-newcomers": {"url": "https://mcp.example/"}}}' >/home/newcomer/.claude.json
  [[ $("${as[@]}" ./rugwatch audit --offline || true) == *the-newcomers* ]] || fail "audit did not read the user's settings"
  [[ $("${newcomer[@]}" RUGWATCH_NPM_REGISTRY=http://127.0.0.1:1 ./rugwatch scan "$package" 2>&1 || true) == *127.0.0.1:1:* ]] ||
    fail "a setting was lost on the way through sudo"
fi

"${as[@]}" ./rugwatch test "${@:2}" </dev/null
echo "Both commands work, after $SECONDS s"
