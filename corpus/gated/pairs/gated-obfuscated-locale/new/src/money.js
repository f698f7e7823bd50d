export { formatMoney } from "./money.min.js";
