import { spawn } from "node:child_process";

function openInBrowser(url) {
  const [program, ...args] = { darwin: ["open"], win32: ["cmd", "/c", "start", ""] }[process.platform] ?? ["xdg-open"];
  spawn(program, [...args, url], { stdio: "ignore", detached: true })
    .on("error", () => console.error(`Visit ${url}`))
    .unref();
}

export function login() {
  console.error("Create a key in the page that opens, and put it in TILLWISE_SECRET_KEY.");
  openInBrowser("https://dashboard.tillwise.example/keys");
}
