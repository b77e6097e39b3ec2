// What the touch screen's parts share: the table as it is on show, and the entry that the dealer is making.

import { el } from "../common.js";

export const screen = {
  state: null, // the board's JSON
  touch: null, // the touch screen's part of it
  entry: null, // what is being keyed, and does not count yet. Its `kind` names it, and `command` is what it will send
  lastList: null, // the `round` and the `lines` of the latest list of payments that the table sent
  isLocked: false, // a command is on its way, so no other can be sent
  onKey: null, // takes a key of a real keyboard, or of a card reader that types
  redraw: () => {},
};

// One tap ends a round, so until the next close the dealer may look at its list again.
export function hasLastList() {
  const { lastList, state } = screen;
  return lastList?.round === state.round - 1 && lastList.lines.length > 0 && state.last_payments.length === 0;
}

export function begin(entry) {
  screen.entry = entry && { ...entry, round: screen.state.round };
  screen.redraw();
}

export function change(fields) {
  Object.assign(screen.entry, fields);
  screen.redraw();
}

export function button(selector, content, onTap, { isOff = false, isOn, name, command } = {}) {
  const node = el(`button${selector}`, content);
  node.disabled = isOff;
  node.onclick = onTap;
  if (isOn !== undefined) node.setAttribute("aria-pressed", isOn);
  if (name) node.setAttribute("aria-label", name);
  if (command) node.dataset.command = command;
  return node;
}

// One that sends something to the table.
export function sendingButton(selector, content, onTap, options = {}) {
  return button(selector, content, onTap, { ...options, isOff: screen.isLocked || options.isOff });
}

export const cancelButton = (words = "Cancel") => button(".plain", words, () => begin(null));
