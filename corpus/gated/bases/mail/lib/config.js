"use strict";

const config = {
  host: "api.larkpost.example",
  apiKey: process.env.LARKPOST_API_KEY || "",
  timeoutMs: 15000,
};

module.exports = config;
