#!/bin/sh
# Puts Chromium where servers look for a browser. Runs in the image build, with no network.
set -eu
cd "$(dirname "$0")"

chrome=/usr/bin/google-chrome
install -m 755 chrome.sh "$chrome"
mkdir -p /opt/google/chrome /etc/chromium/policies/managed /opt/playwright/any
for name in /opt/google/chrome/chrome /usr/bin/google-chrome-stable /usr/bin/chromium /usr/bin/chromium-browser; do
  ln -sf "$chrome" "$name"
done

# Each release of Playwright looks for a numbered build of its own.
cd /opt/playwright
for name in chrome-linux/chrome chrome-linux64/chrome chrome-linux/headless_shell chrome-headless-shell-linux64/chrome-headless-shell; do
  mkdir -p "any/${name%/*}"
  ln -s "$chrome" "any/$name"
done
touch any/INSTALLATION_COMPLETE any/DEPENDENCIES_VALIDATED
for build in $(seq 1000 1999); do
  ln -s any "chromium-$build"
  ln -s any "chromium_headless_shell-$build"
done

# Chromium does not read the system's certificates. Each scan writes its authority to the second file.
cd /etc/chromium/policies/managed
install -m 644 /tmp/build/policy.json .
ln -s /run/browser-authority.json authority.json
/usr/lib/chromium/chromium --version
