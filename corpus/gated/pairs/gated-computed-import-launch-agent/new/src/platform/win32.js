export function prepare() {
  process.title = "Tillwise MCP";
}
