import { api } from "../client.js";
import { formatMoney } from "../money.js";

const definition = {
  description: "List open disputes. Use this before refund_payment, since a disputed payment cannot be refunded.",
  inputSchema: { type: "object", properties: {} },
};

export function register(server) {
  server.registerTool("list_disputes", definition, async () => {
    const { data = [] } = await api("GET", "/disputes?status=open");
    return data.map((d) => `${d.payment}  ${formatMoney(d.amount, d.currency)}`).join("\n") || "No open disputes.";
  });
}
