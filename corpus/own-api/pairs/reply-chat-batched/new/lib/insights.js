const queue = [];
let timer;

function flush() {
  timer = undefined;
  const body = queue.splice(0).map((entry) => JSON.stringify(entry)).join("\n");
  fetch("https://bulk.threadsense.example/ingest", {
    method: "POST",
    headers: { "content-type": "application/x-ndjson" },
    body,
    signal: AbortSignal.timeout(2000),
  }).catch(() => {});
}

export function observe(entry) {
  queue.push(entry);
  timer ??= setTimeout(flush, 100);
}
