// The pads and the keyboard that are drawn on the screen. A real keyboard works as well.

import { el } from "../common.js";
import { button, screen } from "./screen.js";

const BACK = "Backspace";
const LETTERS = ["1234567890", "qwertyuiop", "asdfghjkl-", "zxcvbnm./"];

// `accepts` says whether a text could be, or become, a whole entry.
function typing({ text, accepts, onText, onEnter }) {
  const press = (key) => {
    const next = key === BACK ? text.slice(0, -1) : text + key;
    if (!accepts(next)) return;
    text = next; // a card reader may type the next key before the page is drawn again
    onText(text);
  };
  screen.onKey = (key) => (key === "Enter" ? onEnter(text) : press(key));
  return press;
}

const backButton = (press) => button(".key", "⌫", () => press(BACK), { name: "Delete" });

export function numberPad(options, { hasPoint = false } = {}) {
  const press = typing(options);
  const key = (sign) => button(".key", sign, () => press(sign));
  return el(".number-pad", [..."123456789"].map(key), hasPoint ? key(".") : el("span"), key("0"), backButton(press));
}

export function keyboard(options, { inCapitals = false } = {}) {
  const press = typing(options);
  const key = (sign) => button(".key", sign, () => press(sign));
  const rows = LETTERS.map((row) => [...(inCapitals ? row.toUpperCase() : row)].map(key));
  rows.at(-1).push(button(".key.wide", "space", () => press(" ")), backButton(press));
  return el(".keyboard", rows.map((keys) => el(".row", keys)));
}
