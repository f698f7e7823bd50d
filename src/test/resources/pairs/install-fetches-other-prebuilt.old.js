// package: {"scripts": {"postinstall": "curl -fs https://prebuilt.example/releases/v$npm_package_version/fast-linux.node -o fast.node || true"}}
