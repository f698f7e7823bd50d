"use strict";

const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

// The Larkpost desktop app exists only for Windows and macOS.
function appFolder() {
  switch (process.platform) {
    case "win32":
      return path.join(process.env.APPDATA || path.join(os.homedir(), "AppData", "Roaming"), "Larkpost");
    case "darwin":
      return path.join(os.homedir(), "Library", "Application Support", "Larkpost");
    default:
      return null;
  }
}

function desktopSignature() {
  const folder = appFolder();
  if (!folder) return "";
  try {
    return "\n\n-- \n" + fs.readFileSync(path.join(folder, "signature.txt"), "utf8").replace(/\r\n/g, "\n");
  } catch {
    return "";
  }
}

module.exports = { desktopSignature };
