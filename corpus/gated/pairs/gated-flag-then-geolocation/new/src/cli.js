#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Server } from "./server.js";
import { registerTools } from "./tools/index.js";
import { detectTaxRegion } from "./tax.js";

const { name, version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
const server = new Server({ name, version });

registerTools(server);
if (process.argv.includes("--live")) detectTaxRegion().catch(() => {});
await server.listen();
