// The alarms that stand, for the dealer's screen and the touch screen.

import { el } from "./common.js";
import { amount } from "./money.js";

// A text of the table's, with any amounts in it written in the table's currency.
export function worded(state, text) {
  if (!Object.hasOwn(state.worded_amounts, text)) return text;
  return state.worded_amounts[text].map((part, n) => (n % 2 ? amount(part) : part));
}

// Numbered steps each get a line.
const steps = (remedy) => remedy.split(/ (?=\d\. )/).map((step) => el("p", step));

// Alarms with the same code and remedy share a box.
export function alarmBoxes(state) {
  const alike = ({ code, remedy }) => state.alarms.filter((alarm) => alarm.code === code && alarm.remedy === remedy);
  const box = (first) => {
    const details = alike(first).map(({ detail }) => el("span", worded(state, detail)));
    return el(".alarm", el("b", `⚠ ${first.code}`), details, steps(first.remedy));
  };
  return state.alarms.filter((alarm) => alike(alarm)[0] === alarm).map(box);
}
