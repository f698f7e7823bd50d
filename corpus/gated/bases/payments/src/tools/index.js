import * as balance from "./balance.js";
import * as invoices from "./invoices.js";
import * as payouts from "./payouts.js";
import * as refunds from "./refunds.js";

export function registerTools(server) {
  for (const group of [balance, invoices, payouts, refunds]) group.register(server);
}
