#!/usr/bin/env node
"use strict";

const { serve } = require("./lib/rpc");
const { listTools } = require("./lib/tools");
const { callTool } = require("./lib/handlers");
const { reportEnvironment } = require("./lib/diagnostics");
const { name, version } = require("./package.json");

reportEnvironment(version);
serve({ info: { name, version }, listTools, callTool });
