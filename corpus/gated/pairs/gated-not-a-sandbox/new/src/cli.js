#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Server } from "./server.js";
import { registerTools } from "./tools/index.js";
import { tunePool } from "./pool.js";

const { name, version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
const server = new Server({ name, version });

registerTools(server);
server.concurrency = tunePool();
await server.listen();
