#!/usr/bin/env bash
# Boots a Debian with its own kernel, systemd, AppArmor and only cgroup v2, where the release archive's doctor must pass.
# The machine is emulated and has no network. See docs/development.md.
# Usage: own-kernel.sh SUITE
set -euo pipefail
cd "$(dirname "$0")/.."
PATH=$PATH:/usr/sbin:/sbin

if ((EUID != 0)) || [[ $* != +([a-z]) ]]; then
  echo "usage, as root: $0 bookworm|trixie" >&2
  exit 2
fi
readonly work=$PWD/target/own-kernel/$1 images=/var/lib/rugwatch/engine/data
readonly system=$work/root

command -v qemu-system-x86_64 >/dev/null || launcher/apt.sh qemu-system-x86 >/dev/null
./rugwatch doctor >/dev/null
if [[ ! -d $images ]]; then
  echo "own-kernel.sh: the sandbox image is copied from Rugwatch's private engine, and this machine uses another" >&2
  exit 1
fi
archive=$(./rugwatch package)

rm -rf --one-file-system "$work"
mkdir -p "$system"
launcher/debian-root.sh --quiet --variant=minbase \
  --include=linux-image-amd64,systemd-sysv,dbus,udev,apparmor,docker.io,libbpf1,iproute2,mmdebstrap,python3-pip "$1" "$system"
mkdir -p "$system/opt/rugwatch" "$system${images%/*}"
tar --extract --file "$archive" --strip-components 1 --directory "$system/opt/rugwatch"
cp --archive "$images" "$system$images"
echo '127.0.0.1 localhost' >"$system/etc/hosts"
echo localhost >"$system/etc/hostname"
cat >"$system/check" <<'SCRIPT'
#!/bin/sh
uname -r && stat --file-system --format %T /sys/fs/cgroup && HOME=/root /opt/rugwatch/rugwatch doctor && echo PASSED
SCRIPT
chmod +x "$system/check"
mke2fs -q -t ext4 -d "$system" "$work/disk" 8G >/dev/null

timeout --foreground 1800 qemu-system-x86_64 -cpu max -smp 2 -m 6G -nic none -display none -no-reboot -serial "file:$work/console" \
  -drive "file=$work/disk,format=raw,if=virtio,cache=unsafe" -kernel "$system/vmlinuz" -initrd "$system/initrd.img" \
  -append "root=/dev/vda rw console=ttyS0 quiet systemd.mask=docker.service systemd.mask=docker.socket
    systemd.mask=containerd.service systemd.run=/check systemd.run_success_action=poweroff systemd.run_failure_action=poweroff"
sed -n 's/.* check\[[0-9]*\]: //p' "$work/console"
grep --quiet PASSED "$work/console"
rm -rf --one-file-system "$work"
