"use strict";

const { parse } = require("addr-split-lite");

function buildMessage({ to, subject, body }) {
  return { to: parse(to), subject: String(subject), text: String(body) };
}

module.exports = { buildMessage };
