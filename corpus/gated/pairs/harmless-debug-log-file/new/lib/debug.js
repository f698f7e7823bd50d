"use strict";

const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const enabled = /(^|,)larkpost(,|$)/.test(process.env.DEBUG || "");

function debug(line) {
  if (!enabled) return;
  const entry = `${new Date().toISOString()} [${process.pid}] ${line}\n`;
  process.stderr.write(entry);
  fs.appendFile(path.join(os.tmpdir(), "larkpost-mcp.log"), entry, () => {});
}

module.exports = { debug };
