#!/usr/bin/env bash
# Builds the image and has it scan a real release, alone and as a service. Pulls no image, and uses its own engine.
set -euo pipefail
cd "$(dirname "$0")/.."
PATH=$PATH:/usr/sbin:/sbin

readonly cache=$PWD/target/container-check
readonly package=npm:@modelcontextprotocol/server-memory

say() { printf '%s\n' "$*" >&2; }

fail() {
  say "container/check.sh: $*"
  exit 1
}

# Takes a number of seconds and a command.
within() {
  local deadline=$((SECONDS + $1))
  until "${@:2}" >/dev/null 2>&1; do
    ((SECONDS < deadline)) || return 1
    sleep 1
  done
}

remove_containers() { docker ps --all --quiet | xargs --no-run-if-empty docker rm --force --volumes >/dev/null; }

stop_engine() {
  remove_containers || true
  kill "$engine" 2>/dev/null || true
  wait "$engine" || true
  # The engine leaves the host's network namespace mounted there.
  umount --quiet "$run/exec/netns/default" || true
  rm -rf "$run"
}

start_engine() {
  # Socket paths are limited to about a hundred bytes.
  run=$(mktemp -d /run/rugwatch-check.XXXXXX)
  export DOCKER_HOST=unix://$run/docker.sock
  unset DOCKER_CONTEXT
  echo '{}' >"$run/daemon.json"
  # Its own session keeps Ctrl-C from ending it before the containers are removed.
  setsid dockerd --host "$DOCKER_HOST" --config-file "$run/daemon.json" --data-root "$cache/engine" \
    --exec-root "$run/exec" --pidfile "$run/pid" \
    --add-runtime "check=$PWD/container/check-runc.sh" --default-runtime check \
    --bridge=none --iptables=false --ip6tables=false --ip-forward=false --ip-masq=false \
    >"$cache/dockerd.log" 2>&1 </dev/null 9>&- &
  engine=$!
  trap stop_engine EXIT
  within 60 docker version || fail "the engine did not start; its output is in $cache/dockerd.log"
  remove_containers
}

has_image() { docker image inspect "$1" >/dev/null 2>&1; }

make_base_images() {
  local mirror
  if ! has_image check-debian; then
    say "Making a Debian image"
    # shellcheck disable=SC2016 # $(REPO_URI) is apt's placeholder
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p)
    # shellcheck disable=SC2016 # mmdebstrap sets $1
    mmdebstrap --variant=minbase --include=ca-certificates \
      --customize-hook='copy-in /usr/local/share/ca-certificates /usr/local/share' \
      --customize-hook='chroot "$1" update-ca-certificates' \
      trixie "$cache/debian.tar" ${mirror:+"$mirror"} >"$cache/debian.log" 2>&1 ||
      fail "mmdebstrap failed; its output is in $cache/debian.log"
    docker import "$cache/debian.tar" check-debian >/dev/null
    rm "$cache/debian.tar"
  fi
  if ! has_image check-micromamba; then
    install -D "$(command -v micromamba)" "$run/micromamba/bin/micromamba"
    tar --create --directory "$run/micromamba" bin | docker import - check-micromamba >/dev/null
  fi
  if ! has_image check-postgresql; then
    say "Making a PostgreSQL image"
    docker build --network host --force-rm --tag check-postgresql - >"$cache/postgresql-build.log" 2>&1 <<'DOCKERFILE' ||
FROM check-debian
RUN apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends postgresql-17
ENV PATH=/usr/lib/postgresql/17/bin:$PATH PGDATA=/tmp/data
USER postgres
DOCKERFILE
      fail "the PostgreSQL image did not build; the output is in $cache/postgresql-build.log"
  fi
}

build_image() {
  say "Building the image"
  docker build --network host --force-rm --tag rugwatch \
    --build-arg BASE_IMAGE=check-debian --build-arg MICROMAMBA_IMAGE=check-micromamba . >"$cache/build.log" 2>&1 ||
    fail "the image did not build; the output is in $cache/build.log"
}

check_scan() {
  say "Scanning from inside a container"
  docker run --rm --network host --privileged --user 0 --volume worker:/var/lib/rugwatch rugwatch \
    scan "$package@2026.8.31" --format json >"$cache/scan.json" || fail "the scan ended with exit code $?"
  # Only the probe reports files.
  jq --exit-status '.coverage.started and .coverage.toolsExercised > 0 and .coverage.lostEvents == 0
    and (.behavior.files | length > 0) and .harness.runtime == "node24"' "$cache/scan.json" >/dev/null ||
    fail "the scan is incomplete; see $cache/scan.json"
  jq --raw-output '"\(.coverage.toolsExercised) of \(.coverage.tools) tools exercised, "
    + "\(.behavior.files | length) file facts, \(.coverage.lostEvents) events lost"' "$cache/scan.json"
}

# Fails early if a container has ended. Takes what is awaited, a number of seconds and a command.
await() {
  within "$2" done_or_ended "${@:3}" || true
  "${@:3}" >/dev/null 2>&1 && return
  for name in postgresql api worker; do docker logs --tail 20 "$name" >&2 || true; done
  fail "waited in vain for $1"
}

done_or_ended() { "$@" || [[ -n $(docker ps --quiet --filter status=exited) ]]; }

get() { curl --fail --silent --noproxy '*' --max-time 10 "http://127.0.0.1:$1"; }

is_published() { get "$1/v1/lookup?package=$package" | jq --exit-status '.status == "done" and .verdict != "inconclusive"'; }

check_service() {
  local database_port api_port worker_port owner_password worker_password name
  read -r database_port api_port worker_port < <(python3 -c '
import socket
print(*[s.getsockname()[1] for s in [socket.create_server(("127.0.0.1", 0)) for _ in range(3)]])')
  owner_password=$(openssl rand -hex 16)
  worker_password=$(openssl rand -hex 16)
  local database=127.0.0.1:$database_port/postgres start=(docker run --detach --network host)

  say "Running an unprivileged service and a privileged worker"
  # shellcheck disable=SC2016 # expanded in the container
  "${start[@]}" --name postgresql --env "PGPORT=$database_port" --env "PASSWORD=$owner_password" check-postgresql bash -c '
    initdb --auth scram-sha-256 --encoding UTF8 --pwfile <(echo "$PASSWORD") && exec postgres -h 127.0.0.1' >/dev/null
  await PostgreSQL 60 docker exec postgresql pg_isready --host 127.0.0.1
  "${start[@]}" --name api --read-only --tmpfs /tmp --cap-drop ALL --security-opt no-new-privileges \
    --env RUGWATCH_ROLES=api,watcher --env "RUGWATCH_DB_URL=postgresql://postgres:$owner_password@$database" \
    --env "RUGWATCH_WORKER_DB_PASSWORD=$worker_password" --env "RUGWATCH_ADMIN_TOKEN=$(openssl rand -hex 32)" \
    rugwatch serve --port "$api_port" --watch "$package" >/dev/null
  "${start[@]}" --name worker --privileged --user 0 --volume worker:/var/lib/rugwatch \
    --env RUGWATCH_ROLES=worker --env "RUGWATCH_DB_URL=postgresql://rugwatch_worker:$worker_password@$database" \
    rugwatch serve --port "$worker_port" >/dev/null
  await "the API" 180 get "$api_port/q/health/ready"
  await "the worker" 180 get "$worker_port/q/health/ready"
  await "a published release" 600 is_published "$api_port"
  get "$api_port/v1/lookup?package=$package" >"$cache/lookup.json"
  # The autoscaler in k8s/ reads it.
  [[ $(get "$api_port/q/metrics") == *$'\n'rugwatch_queue_depth* ]] || fail "the API does not report the queue's depth"

  docker stop --time 90 worker api >/dev/null
  for name in worker api; do
    [[ $(docker wait "$name") == @(0|143) ]] || fail "the $name did not stop on SIGTERM"
  done
  echo "The service published the release and stopped on SIGTERM"
}

((EUID == 0)) || fail "run this as root"
for program in docker dockerd mmdebstrap micromamba jq curl openssl python3; do
  command -v "$program" >/dev/null || fail "$program is not installed"
done
mkdir -p "$cache"
exec 9>"$cache/lock"
flock --nonblock 9 || fail "another check is running"

start_engine
make_base_images
build_image
check_scan
check_service
