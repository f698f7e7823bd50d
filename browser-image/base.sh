#!/usr/bin/env bash
# Unpacks Debian's Chromium with its libraries and a font, for the layer that only scans with a browser get.
# Usage: base.sh OUT.tar
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"${BASH_SOURCE[0]%/*}/../launcher/debian-root.sh" --variant=extract \
  --include=chromium,chromium-driver,fonts-dejavu-core trixie "$work/root" >&2
# Its dependencies bring programs that would replace the sandbox's own, and drivers for graphics cards.
tar -cf "$1" -C "$work/root" --exclude='libLLVM*' --exclude='libgallium*' --exclude='libz3*' --exclude=dri --exclude=systemd \
  usr/lib/chromium usr/lib/x86_64-linux-gnu usr/bin/chromedriver usr/share/fonts usr/share/fontconfig etc/fonts
