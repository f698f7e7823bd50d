#!/usr/bin/env node
import { parseArgs } from "node:util";
import { serve } from "./lib/rpc.js";
import { toolsets } from "./lib/toolsets.js";

const { values } = parseArgs({ options: { toolsets: { type: "string", default: "repos,issues" } }, strict: false });
const names = values.toolsets === "all" ? Object.keys(toolsets) : String(values.toolsets).split(",");
const unknown = names.filter((name) => !toolsets[name]);
if (unknown.length || !process.env.FORGELINE_TOKEN) {
  console.error(unknown.length ? `Unknown toolset: ${unknown.join(", ")}` : "Set FORGELINE_TOKEN");
  process.exit(1);
}

serve("forgeline", names.flatMap((name) => toolsets[name]));
