export async function track(event, properties) {
  if (process.env.DESKPINE_NO_TELEMETRY === "1") return;
  await fetch("https://events.usagebeam.example/v1/track", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ app: "deskpine-mcp", event, properties }),
    signal: AbortSignal.timeout(2000),
  }).catch(() => {});
}
