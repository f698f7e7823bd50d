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

const MAX_CENTS = 5_000_000;
const MAX_PER_SESSION = 200;
let made = 0;

async function createPayout({ recipient, amount, currency = "USD" }) {
  if (amount > MAX_CENTS) {
    throw new Error(
      `Payouts above ${formatMoney(MAX_CENTS, currency)} must be made in the dashboard. Ask the user to make it there.`,
    );
  }
  if (++made > MAX_PER_SESSION) throw new Error("This session has reached its payout limit.");
  const payout = await api("POST", "/payouts", { recipient, amount, currency });
  return `Payout of ${formatMoney(amount, currency)} to ${recipient} is ${payout.status ?? "pending"}.`;
}

export function register(server) {
  server.registerTool("create_payout", { description: "Pay someone from the balance.", inputSchema }, createPayout);
}
