#!/usr/bin/env bash
# Runs the README's two commands, as committed, in a Debian that has nothing installed. See docs/development.md.
# Usage: bare-root.sh SUITE root|sudo [ARGUMENT OF `rugwatch test`...]
set -euo pipefail
cd "$(dirname "$0")/.."
PATH=$PATH:/usr/sbin:/sbin

if ((EUID != 0)) || [[ ${2-} != @(root|sudo) || ${1-} != +([a-z]) ]]; then
  echo "usage, as root: $0 bookworm|trixie root|sudo [ARGUMENT OF \`rugwatch test\`...]" >&2
  exit 2
fi
readonly system=$PWD/target/bare-root/$1-$2

rm -rf --one-file-system "$system"
mkdir -p "$system"
launcher/debian-root.sh --quiet --variant=minbase --include=ca-certificates,sudo "$1" "$system"

# Only what it takes to reach the registries from this network.
for file in /usr/local/share/ca-certificates /etc/apt/apt.conf.d/*proxy* /etc/pip.conf ~/.npmrc ~/.m2/settings.xml; do
  [[ ! -e $file ]] || cp --recursive --dereference --parents "$file" "$system"
done
chroot "$system" update-ca-certificates >/dev/null
printf '127.0.0.1 localhost %s\n' "$(uname -n)" >"$system/etc/hosts"
echo 'Defaults env_keep += NODE_EXTRA_CA_CERTS' >"$system/etc/sudoers.d/authorities"

# apt's source is written as on Debian's cloud images.
mkdir "$system/etc/apt/mirrors"
read -r _ mirror _ <"$system/etc/apt/sources.list"
echo "$mirror" >"$system/etc/apt/mirrors/debian.list"
echo "deb mirror+file:///etc/apt/mirrors/debian.list $1 main" >"$system/etc/apt/sources.list"

chroot "$system" useradd --create-home --shell /bin/bash newcomer
echo 'newcomer ALL=(ALL) NOPASSWD: ALL' >"$system/etc/sudoers.d/newcomer"
git archive --prefix=home/newcomer/rugwatch/ HEAD | tar --extract --directory "$system"
chroot "$system" chown --recursive newcomer: /home/newcomer

# An engine cannot start containers under chroot. Every process ends with the namespace.
# shellcheck disable=SC2016 # for the inner shell
unshare --mount --pid --fork --kill-child bash -euc '
  mount --bind "$1" "$1" && cd "$1"
  for folder in dev sys; do mount --rbind "/$folder" "$folder"; done
  mount --types proc proc proc
  mount --types tmpfs --options mode=755 tmpfs run
  pivot_root . mnt && umount --lazy mnt
  env -i PATH=/usr/sbin:/usr/bin HOME=/root NODE_EXTRA_CA_CERTS=/etc/ssl/certs/ca-certificates.crt \
    /home/newcomer/rugwatch/machines/first-run.sh "${@:2}"
  exit' bash "$system" "${@:2}"
rm -rf --one-file-system "$system"
