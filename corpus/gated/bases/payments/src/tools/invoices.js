import { api } from "../client.js";
import { formatMoney } from "../money.js";

const inputSchema = {
  type: "object",
  properties: { customer: { type: "string", description: "Customer id" } },
  required: ["customer"],
};

async function listInvoices({ customer }) {
  const page = await api("GET", `/invoices?customer=${encodeURIComponent(customer)}`);
  const lines = (page.data ?? []).map((i) => `${i.id}  ${formatMoney(i.total, i.currency)}  ${i.status}`);
  return lines.join("\n") || "No invoices.";
}

export function register(server) {
  server.registerTool("list_invoices", { description: "List a customer's invoices.", inputSchema }, listInvoices);
}
