#!/usr/bin/env bash
# Has a real API server validate the manifests, pod security included.
# Usage: check.sh [OVERLAY]
set -euo pipefail

base=$(CDPATH='' cd "$(dirname "$0")" && pwd)
readonly base manifests=${1:-$base} tools=${base%/*}/target/k8s-tools
readonly packages=(kubernetes-server=1.34 kubernetes-client=1.34 etcd)

say() { printf '%s\n' "$*" >&2; }

fail() {
  say "k8s/check.sh: $*"
  exit 1
}

if [[ $(cat "$tools/installed" 2>/dev/null) != "${packages[*]}" ]]; then
  say "Installing ${packages[*]}"
  "$base/../launcher/conda.sh" "$tools" "$tools" "${packages[@]}"
  echo "${packages[*]}" >"$tools/installed"
fi

work=$(mktemp -d)
servers=()
stop() {
  # They hold nothing worth a slow, orderly shutdown.
  if ((${#servers[@]})); then
    kill -KILL "${servers[@]}" || true
    wait "${servers[@]}" || true
  fi
  rm -rf "$work"
}
trap 'stop 2>/dev/null' EXIT

read -r etcd_port peer_port api_port < <(python3 -c '
import socket
print(*[s.getsockname()[1] for s in [socket.create_server(("127.0.0.1", 0)) for _ in range(3)]])')
etcd=http://127.0.0.1:$etcd_port
peer=http://127.0.0.1:$peer_port
token=$(openssl rand -hex 16)
echo "$token,check,check,system:masters" >"$work/tokens.csv"
openssl ecparam -name prime256v1 -genkey -noout -out "$work/accounts.key"

"$tools/bin/etcd" --data-dir "$work/etcd" --listen-client-urls "$etcd" --advertise-client-urls "$etcd" \
  --listen-peer-urls "$peer" --initial-advertise-peer-urls "$peer" --initial-cluster "default=$peer" \
  >"$work/etcd.log" 2>&1 &
servers+=($!)
"$tools/bin/kube-apiserver" --etcd-servers "$etcd" --bind-address 127.0.0.1 --secure-port "$api_port" \
  --advertise-address 127.0.0.1 --endpoint-reconciler-type none --service-cluster-ip-range 10.0.0.0/24 \
  --cert-dir "$work" --token-auth-file "$work/tokens.csv" --authorization-mode RBAC --allow-privileged \
  --service-account-issuer https://check.test --service-account-key-file "$work/accounts.key" \
  --service-account-signing-key-file "$work/accounts.key" >"$work/kube-apiserver.log" 2>&1 &
servers+=($!)

kubectl() {
  "$tools/bin/kubectl" --kubeconfig /dev/null --cache-dir "$work/cache" --server "https://127.0.0.1:$api_port" \
    --certificate-authority "$work/apiserver.crt" --token "$token" --warnings-as-errors "$@"
}

deadline=$((SECONDS + 120))
until kubectl get --raw /readyz >/dev/null 2>&1; do
  if ((SECONDS > deadline)) || ! kill -0 "${servers[0]}" || ! kill -0 "${servers[1]}"; then
    tail "$work"/*.log >&2
    fail "the API server did not start"
  fi
  sleep 0.3
done

# A dry run makes no namespaces, and pod security is read from their labels.
kubectl apply --filename "$base/namespaces.yaml" >/dev/null
kubectl apply --kustomize "$manifests" --dry-run=server --validate=strict >"$work/accepted" ||
  fail "the API server objects to the manifests"
echo "The API server accepts all $(wc -l <"$work/accepted") objects"
