// In a sealed namespace: answers every name with 203.0.113.9 and accepts connections there, while a command runs.
const dns = require("node:dgram").createSocket("udp4");
dns.on("message", (query, from) => {
  const end = query.indexOf(0, 12) + 5;
  const wantsAddress = query.readUInt16BE(end - 4) === 1;
  const header = [query[0], query[1], 0x81, 0x80, 0, 1, 0, Number(wantsAddress), 0, 0, 0, 0];
  const answer = wantsAddress ? [0xc0, 12, 0, 1, 0, 1, 0, 0, 0, 60, 0, 4, 203, 0, 113, 9] : [];
  dns.send(Buffer.from([...header, ...query.subarray(12, end), ...answer]), from.port, from.address);
});
require("node:net")
  .createServer((socket) => socket.on("error", () => {}).end())
  .listen(443, "203.0.113.9", () =>
    dns.bind(53, "127.0.0.1", () =>
      require("node:child_process")
        .spawn(process.argv[2], process.argv.slice(3), { stdio: "inherit" })
        .on("exit", (code) => process.exit(code ?? 99)),
    ),
  );
