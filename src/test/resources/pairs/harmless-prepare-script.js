// expect: unchanged
// package: {"scripts": {"prepare": "node -e \"require('fs').readFileSync(process.env.HOME + '/.npmrc')\""}}
