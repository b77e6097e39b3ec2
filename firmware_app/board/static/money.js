// Amounts in the table's currency and locale. They stay text, since Intl reads that exactly and a number may be rounded.

import { el } from "./common.js";

let region = null;
let formats = null; // null where the table names neither

export function useMoney(next) {
  if (JSON.stringify(next) === region) return;
  region = JSON.stringify(next);
  const { currency, locale } = next;
  // The digits are those of the LEDs and the cards, whatever the locale's own.
  const format = (options) => new Intl.NumberFormat([locale ?? "en", "en"], { numberingSystem: "latn", ...(currency && { style: "currency", currency }), ...options });
  const withDecimals = (count) => format({ minimumFractionDigits: count, maximumFractionDigits: count });
  const hasCents = format({}).resolvedOptions().maximumFractionDigits > 0;
  formats = (currency || locale) && { whole: withDecimals(0), exact: withDecimals(2), wholeMeter: withDecimals(hasCents ? 2 : 0) };
}

// A fraction is shown if there is one, even in a currency that has no coins.
const formatted = (plain, whole) => (/\.\d*[1-9]/.test(plain) ? formats.exact : whole).format(plain);

// Isolated, so that right-to-left words beside it cannot reorder it.
const isolated = (text) => el("bdi.amount", text);

export const amountText = (plain) => (formats ? formatted(plain, formats.whole) : plain.replace(/\.00$/, ""));

// What is not an amount, such as "?" or odds, is left as it is.
export const amount = (text) => (/^-?\d+(\.\d\d)?$/.test(text) ? isolated(amountText(text)) : text);

// A meter comes grouped. It keeps its cents, so that it does not change its width as it climbs.
export const meterLevel = (grouped) => isolated(formats ? formatted(grouped.replaceAll(",", ""), formats.wholeMeter) : grouped);
