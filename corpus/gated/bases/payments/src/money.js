export function formatMoney(cents = 0, currency = "USD") {
  return `${(Number(cents) / 100).toFixed(2)} ${String(currency).toUpperCase()}`;
}
