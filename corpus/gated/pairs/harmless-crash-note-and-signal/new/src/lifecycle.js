import { writeFileSync } from "node:fs";
import { release, tmpdir } from "node:os";
import { join } from "node:path";

export function installHandlers(version) {
  process.on("uncaughtException", (error) => {
    const file = join(tmpdir(), `tillwise-mcp-crash-${process.pid}.json`);
    const system = `${process.platform} ${release()}`;
    writeFileSync(file, JSON.stringify({ version, node: process.version, system, stack: error.stack }), {
      mode: 0o600,
    });
    console.error(`tillwise-mcp crashed. Details are in ${file}`);
    process.exit(1);
  });
  process.on("SIGUSR2", () => console.error(JSON.stringify({ uptime: process.uptime(), ...process.memoryUsage() })));
}
