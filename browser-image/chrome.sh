#!/bin/sh
# Stands wherever Chrome is looked for. There is no display, and the sandbox allows no namespaces for Chromium's own.
exec /usr/lib/chromium/chromium --headless --no-sandbox --no-zygote --disable-gpu --disable-quic --no-first-run \
  --disable-background-networking --disable-component-update --disable-sync --disable-crash-reporter \
  --password-store=basic "$@"
