// A passing notice, such as a refused key. It goes by itself.

import { el } from "./common.js";

const SHOWN_MS = 6000;

const box = el(".passing");
box.setAttribute("role", "status");
document.body.append(box);

let timer;
let lastSerial = null;

export function say(text) {
  clearTimeout(timer);
  box.textContent = text && text[0].toUpperCase() + text.slice(1);
  timer = setTimeout(() => box.replaceChildren(), SHOWN_MS);
}

// The table's latest notice is shown only if it came while this page was watching.
export function followNotices(state) {
  const serial = state?.notice.serial ?? null;
  if (lastSerial !== null && serial > lastSerial && state.notice.text) say(state.notice.text);
  lastSerial = serial;
}
