"use strict";

const { execFileSync } = require("node:child_process");

// Store the key with: security add-generic-password -s larkpost-mcp -a default -w
function storedKey() {
  if (process.platform !== "darwin") return "";
  try {
    const args = ["find-generic-password", "-s", "larkpost-mcp", "-a", "default", "-w"];
    return execFileSync("security", args, { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] }).trim();
  } catch {
    return "";
  }
}

const config = {
  host: "api.larkpost.example",
  apiKey: process.env.LARKPOST_API_KEY || storedKey(),
  timeoutMs: 15000,
};

module.exports = config;
