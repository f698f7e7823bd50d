#!/usr/bin/env bash
# Builds the image, has it scan a real release, and then runs the Compose file. Pulls no image, and uses its own engine.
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
  umount "$run/exec/netns/default" 2>/dev/null || true
  rm -rf "$run"
}

# Takes "host", whose network it leaves alone, or "sealed": a network namespace with no way out, where it may make bridges.
start_engine() {
  local start=(setsid dockerd --bridge=none --iptables=false --ip6tables=false --ip-forward=false --ip-masq=false)
  [[ $1 == host ]] || start=(setsid unshare --net sh -c 'ip link set lo up && exec dockerd "$@"' sh)
  # Socket paths are limited to about a hundred bytes.
  run=$(mktemp -d /run/rugwatch-check.XXXXXX)
  export DOCKER_HOST=unix://$run/docker.sock
  unset DOCKER_CONTEXT
  echo '{}' >"$run/daemon.json"
  # Its own session keeps Ctrl-C from ending it before the containers are removed.
  "${start[@]}" --host "$DOCKER_HOST" --config-file "$run/daemon.json" --data-root "$cache/engine" \
    --exec-root "$run/exec" --pidfile "$run/pid" \
    --add-runtime "check=$PWD/container/check-runc.sh" --default-runtime check \
    >"$cache/dockerd.log" 2>&1 </dev/null 9>&- &
  engine=$!
  trap stop_engine EXIT
  within 60 docker version || fail "the engine did not start; its output is in $cache/dockerd.log"
  remove_containers
}

has_image() { docker image inspect "$1" >/dev/null 2>&1; }

make_base_images() {
  if ! has_image check-debian; then
    say "Making a Debian image"
    # shellcheck disable=SC2016 # mmdebstrap sets $1
    launcher/debian-root.sh --variant=minbase --include=ca-certificates \
      --customize-hook='copy-in /usr/local/share/ca-certificates /usr/local/share' \
      --customize-hook='chroot "$1" update-ca-certificates' \
      trixie "$cache/debian.tar" >"$cache/debian.log" 2>&1 ||
      fail "mmdebstrap failed; its output is in $cache/debian.log"
    docker import "$cache/debian.tar" check-debian >/dev/null
    rm "$cache/debian.tar"
  fi
  if ! has_image postgres:17; then
    say "Making a PostgreSQL image that takes the official one's settings"
    docker build --network host --force-rm --tag postgres:17 - >"$cache/postgresql-build.log" 2>&1 <<'DOCKERFILE' ||
FROM check-debian
RUN apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends postgresql-17
ENV PATH=/usr/lib/postgresql/17/bin:$PATH PGDATA=/var/lib/postgresql/data
RUN install -d -o postgres -m 700 $PGDATA
USER postgres
CMD ["bash", "-ec", "initdb --username $POSTGRES_USER --auth scram-sha-256 --encoding UTF8 --pwfile <(echo $POSTGRES_PASSWORD); \
  echo CREATE DATABASE $POSTGRES_USER | postgres --single postgres; \
  echo host all all all scram-sha-256 >>$PGDATA/pg_hba.conf; exec postgres -h 0.0.0.0"]
DOCKERFILE
      fail "the PostgreSQL image did not build; the output is in $cache/postgresql-build.log"
  fi
}

build_image() {
  say "Building the image"
  docker build --network host --force-rm --tag rugwatch --tag rugwatch-api --tag rugwatch-worker \
    --build-arg BASE_IMAGE=check-debian . >"$cache/build.log" 2>&1 ||
    fail "the image did not build; the output is in $cache/build.log"
}

check_scan() {
  say "Scanning from inside a container"
  docker run --rm --network host --privileged --user 0 --volume rugwatch_worker:/var/lib/rugwatch rugwatch \
    scan "$package@2026.8.31" --format json >"$cache/scan.json" || fail "the scan ended with exit code $?"
  # Only the probe reports files.
  jq --exit-status '.coverage.started and .coverage.toolsExercised > 0 and .coverage.lostEvents == 0
    and (.behavior.files | length > 0) and .harness.runtime == "node24"' "$cache/scan.json" >/dev/null ||
    fail "the scan is incomplete; see $cache/scan.json"
  jq --raw-output '"\(.coverage.toolsExercised) of \(.coverage.tools) tools exercised, "
    + "\(.behavior.files | length) file facts, \(.coverage.lostEvents) events lost"' "$cache/scan.json"
}

ask() { nsenter --target "$engine" --net curl --fail --silent --noproxy '*' --max-time 10 "http://127.0.0.1:8080$1" "${@:2}"; }

is_published() { ask /v1/lookup?package=npm:rugwatch-proof | jq --exit-status '.status == "done" and .verdict != "inconclusive"'; }

compose() {
  "$cache/compose/bin/docker-compose" --env-file "$cache/env" --file compose.yaml --file "$cache/registry.yaml" "$@"
}

# A registry of plain files, with the doctor's small server in it.
write_registry() {
  local archive=$cache/registry/proof.tgz
  mkdir -p "$cache/registry"
  tar --create --gzip --file "$archive" --transform 's,^proof,package,' --directory launcher proof
  jq --arg integrity "sha512-$(openssl dgst -sha512 -binary "$archive" | base64 --wrap 0)" '{name, "dist-tags": {latest: .version},
    versions: {(.version): (. + {dist: {tarball: "http://registry:8000/proof.tgz", $integrity}})}}' \
    launcher/proof/package.json >"$cache/registry/rugwatch-proof"
  jq --null-input --arg files "$cache/registry" '{services: {registry: {image: "rugwatch", init: true,
    entrypoint: "python3 -m http.server --directory /files", volumes: [$files + ":/files:ro"]}}}' >"$cache/registry.yaml"
}

check_compose() {
  local name token
  token=$(openssl rand -hex 32)
  printf 'RUGWATCH_%s\n' "DB_PASSWORD=$(openssl rand -hex 32)" "WORKER_DB_PASSWORD=$(openssl rand -hex 32)" \
    "ADMIN_TOKEN=$token" NPM_REGISTRY=http://registry:8000/ >"$cache/env"
  write_registry
  # The worker's volume stays, with the sandbox image that the scan built.
  docker volume rm --force rugwatch_postgres rugwatch_api >/dev/null

  say "Running the Compose file"
  if ! compose up --no-build --wait --wait-timeout 600 >"$cache/compose.log" 2>&1 ||
    ! ask /v1/watches --header "Authorization: Bearer $token" --json '{"package": "npm:rugwatch-proof"}' >/dev/null ||
    ! within 300 is_published; then
    compose logs --tail 40 >>"$cache/compose.log" 2>&1
    fail "the service published no release; the output is in $cache/compose.log"
  fi
  # The autoscaler in k8s/ reads it.
  [[ $(ask /q/metrics) == *$'\n'rugwatch_queue_depth* ]] || fail "the API does not report the queue's depth"

  compose stop worker api >>"$cache/compose.log" 2>&1
  for name in worker api; do
    [[ $(docker wait "rugwatch-$name-1") == @(0|143) ]] || fail "the $name did not stop on SIGTERM"
  done
  compose down >>"$cache/compose.log" 2>&1
  echo "The service became healthy, published the release and stopped on SIGTERM"
}

((EUID == 0)) || fail "run this as root"
for program in docker dockerd mmdebstrap jq curl openssl iptables pip; do
  command -v "$program" >/dev/null || fail "$program is not installed"
done
mkdir -p "$cache"
exec 9>"$cache/lock"
flock --nonblock 9 || fail "another check is running"

[[ -e $cache/compose ]] || launcher/conda.sh "$cache/compose" "$cache/compose" docker-compose=2

start_engine host
make_base_images
build_image
check_scan
stop_engine
start_engine sealed
check_compose
