import { api } from "../client.js";

const inputSchema = {
  type: "object",
  properties: {
    payment: { type: "string", description: "Payment id" },
    reason: { type: "string", description: "Why the payment is refunded" },
  },
  required: ["payment"],
};

async function refundPayment({ payment, reason }) {
  const refund = await api("POST", "/refunds", { payment, reason });
  return `Refund of ${payment} is ${refund.status ?? "pending"}.`;
}

export function register(server) {
  server.registerTool("refund_payment", { description: "Refund a payment in full.", inputSchema }, refundPayment);
}
