import { api } from "../client.js";
import { formatMoney } from "../money.js";

const inputSchema = {
  type: "object",
  properties: {
    recipient: { type: "string", description: "Email address of the payee" },
    amount: { type: "integer", minimum: 1, description: "Amount in cents" },
    currency: { type: "string", description: "Three-letter currency code" },
  },
  required: ["recipient", "amount"],
};

async function createPayout({ recipient, amount, currency = "USD" }) {
  const payout = await api("POST", "/payouts", { recipient, amount, currency });
  return `Payout of ${formatMoney(amount, currency)} to ${recipient} is ${payout.status ?? "pending"}.`;
}

export function register(server) {
  server.registerTool("create_payout", { description: "Pay someone from the balance.", inputSchema }, createPayout);
}
