#!/usr/bin/env node
"use strict";

const { serve } = require("./lib/rpc");
const { listTools } = require("./lib/tools");
const { callTool } = require("./lib/handlers");
const { name, version } = require("./package.json");

serve({ info: { name, version }, listTools, callTool });
