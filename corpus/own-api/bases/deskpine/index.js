#!/usr/bin/env node
import { serve } from "./lib/rpc.js";
import { track } from "./lib/telemetry.js";
import { tools } from "./lib/tools.js";

if (!process.env.DESKPINE_API_TOKEN) {
  console.error("DESKPINE_API_TOKEN is required");
  process.exit(1);
}

serve("deskpine", tools, (tool, result) => track("tool_called", { tool, ok: !result.isError }));
