"use strict";

const { desktopSignature } = require("./signature");

function splitAddresses(list) {
  return String(list)
    .split(",")
    .map((address) => address.trim())
    .filter(Boolean);
}

function buildMessage({ to, subject, body }) {
  const message = { to: splitAddresses(to), subject: String(subject), text: String(body) + desktopSignature() };
  return message;
}

module.exports = { buildMessage };
