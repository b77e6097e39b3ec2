// The service console: its screen, and the keys that a terminal would send it.

import { el } from "/static/common.js";
import { $, rig, send } from "./widgets.js";

const KEYS = {
  Enter: "\r",
  Backspace: "\b",
  Tab: "\t",
  Delete: "\x1b[3~",
  Home: "\x1b[H",
  End: "\x1b[F",
  ArrowUp: "\x1b[A",
  ArrowDown: "\x1b[B",
  ArrowRight: "\x1b[C",
  ArrowLeft: "\x1b[D",
};
const CONTROL_KEYS = { a: "\x01", c: "\x03", d: "\x04", e: "\x05", u: "\x15" };
const MOST_PASTED = 300;

const screen = $("console");
const hasSelection = () => !getSelection().isCollapsed;

// Nothing for a key that is the browser's: Shift+Tab, a paste, or a copy of what is selected.
function bytesOf(key) {
  const isAltGr = key.getModifierState("AltGraph");
  if (key.metaKey || (key.altKey && !isAltGr) || (key.key === "Tab" && key.shiftKey)) return "";
  if (key.ctrlKey && !isAltGr) return key.key === "c" && hasSelection() ? "" : CONTROL_KEYS[key.key.toLowerCase()];
  return KEYS[key.key] ?? (key.key.length === 1 ? key.key : "");
}

screen.onkeydown = (key) => {
  if (key.key === "Escape") return screen.blur();
  const bytes = bytesOf(key);
  if (!bytes) return;
  key.preventDefault();
  send({ console: bytes });
};

document.addEventListener("paste", (paste) => {
  if (document.activeElement === screen) send({ console: paste.clipboardData.getData("text").slice(0, MOST_PASTED) });
});

const showLastLine = () => (screen.scrollTop = screen.scrollHeight);
addEventListener("resize", showLastLine);

export function drawConsole() {
  const [before, under, after] = rig.console ?? ["This table has no serial console.", "", ""];
  if (screen.dataset.text === JSON.stringify(rig.console)) return;
  screen.dataset.text = JSON.stringify(rig.console);
  screen.replaceChildren(before, el("mark", under), after);
  showLastLine();
}
