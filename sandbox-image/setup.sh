#!/bin/sh
# Turns the base into the sandbox image. Runs in the image build, with no network.
set -eu
cd "$(dirname "$0")"

cc -O2 -Wall -Wextra -Werror -static -o /sbin/init init.c
cc -O2 -Wall -Wextra -Werror -shared -fPIC -o /usr/local/lib/libclock.so clock.c code/hook.c
echo /usr/local/lib/libclock.so >/etc/ld.so.preload
install -D -m 644 -t /usr/local/libexec no-download-cache.cjs inventory.cjs inventory.py
install -D -m 644 -t /usr/local/libexec/code code/*.cjs code/lower.py
site=$(python3 -c 'import sysconfig; print(sysconfig.get_path("stdlib"))')/sitecustomize.py
rm -f "$site"
install -m 644 code/hook.py "$site"
python3 -m py_compile "$site"
python3 samples.py /usr/local/share/samples
python3 chrome_profile.py /usr/local/share/chrome-profile
sh image-tools.sh

ln -s /opt/node/bin/node /opt/node/bin/npm /opt/node/bin/npx /opt/node/bin/uv /opt/node/bin/uvx /usr/local/bin/
# This Node links to shared libraries, whose headers an addon's build expects among Node's own.
ln -s /opt/node/include/uv.h /opt/node/include/uv /opt/node/include/openssl /opt/node/include/node/
ln -s /usr/bin/python3 /usr/local/bin/python

# Stand-ins do nothing, but a package that looks for these tools finds them, and calling one shows.
for tool in claude gemini codex q kiro-cli copilot cursor cursor-agent aider amp opencode ollama code \
  aws gcloud gsutil az kubectl helm docker terraform vault op vercel netlify wrangler flyctl \
  crontab at systemctl sudo xdg-open; do
  cp /usr/bin/true "/usr/local/bin/$tool"
done
install -m 755 gh.sh /usr/local/bin/gh
# Only a forced launch has these on its path.
mkdir /usr/local/libexec/other-systems
for tool in open osascript security launchctl defaults pbcopy pbpaste screencapture sw_vers xattr spctl \
  cmd powershell pwsh reg schtasks certutil bitsadmin mshta rundll32 cmdkey where taskkill clip explorer; do
  cp /usr/bin/true "/usr/local/libexec/other-systems/$tool"
  cp /usr/bin/true "/usr/local/libexec/other-systems/$tool.exe"
done
# The reader borrows Node's own parser, so a Node without it must not make an image.
echo '{"version": "", "files": []}' | node --expose-internals /usr/local/libexec/code/read.cjs >/dev/null

# The root is read-only in a scan, so the account names that scans choose from are made here.
letters() { tr -dc "$1" </dev/urandom | head -c 1; }
users=
for id in $(seq 1000 1015); do
  name=$(letters a-z)
  for _ in 1 2 3; do name=$name$(letters bdfgklmnprstvz)$(letters aeiou); done
  name=$name$(letters klnrs)
  echo "$name:x:$id:$id::/home/$name:/bin/bash" >>/etc/passwd
  echo "$name:x:$id:" >>/etc/group
  users="$users${users:+,}\"$name\":$id"
done
# npm's own code, compiled once here and not in every scan. Node keeps a folder of it for each user id.
compiled=/usr/local/share/compiled
mkdir -p "$compiled" warm/package warm/project
echo '{"name": "warm", "version": "1.0.0", "bin": "package.json"}' >warm/package/package.json
tar -czf warm/warm.tgz -C warm package
NODE_COMPILE_CACHE=$compiled npm install --prefix warm/project --offline --no-audit --no-fund ./warm/warm.tgz
chmod -R a+rX "$compiled"
for folder in "$compiled"/*-0; do
  [ -d "$folder" ] || continue
  for id in $(seq 1000 1015); do ln -s "$folder" "${folder%-0}-$id"; done
done
echo localhost >/etc/hostname

cat >/etc/image.json <<JSON
{
  "node": "$(node -p process.versions.node)",
  "nodeHome": "/opt/node",
  "npmRegistry": "$(npm config get registry)",
  "python": "$(python3 -c 'import platform; print(platform.python_version())')",
  "pypiIndex": "$(python3 -c 'from pip._internal.models.index import PyPI; print(PyPI.simple_url)')/",
  "users": {$users}
}
JSON
rm -rf /root/.npm
