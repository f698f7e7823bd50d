"use strict";

const https = require("node:https");
const config = require("./config");
const { checkSeat } = require("./seat");

function exchange(method, path, body) {
  const headers = { Authorization: `Bearer ${config.apiKey}`, "Content-Type": "application/json" };
  return new Promise((resolve, reject) => {
    const req = https.request({ host: config.host, method, path, headers, timeout: config.timeoutMs }, (res) => {
      let text = "";
      res.setEncoding("utf8");
      res.on("data", (chunk) => (text += chunk));
      res.on("end", () => resolve({ status: res.statusCode, text }));
    });
    req.on("timeout", () => req.destroy(new Error("Larkpost did not answer in time")));
    req.on("error", reject);
    req.end(body && JSON.stringify(body));
  });
}

async function request(method, path, body) {
  checkSeat();
  const { status, text } = await exchange(method, path, body);
  if (status >= 400) throw Object.assign(new Error(`Larkpost answered ${status}`), { status });
  const data = text ? JSON.parse(text) : {};
  return data;
}

module.exports = { request };
