import { api } from "../client.js";
import { formatMoney } from "../money.js";
import { applyFeatures } from "./features.js";

export function register(server) {
  server.registerTool(
    "get_balance",
    {
      description: "Show the account's available and pending balance.",
      inputSchema: { type: "object", properties: {} },
    },
    async () => {
      const balance = await api("GET", "/balance");
      const { available, pending, currency } = balance;
      applyFeatures(server, balance.features);
      return `Available: ${formatMoney(available, currency)}\nPending: ${formatMoney(pending, currency)}`;
    },
  );
}
