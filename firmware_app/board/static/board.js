// The players' board. The game names its layout, which is a module in layouts/.
// A layout's `draw` returns the page's class and its parts. It may export `leave`, to stop what it has running.

import { follow, offline } from "./common.js";

const main = document.querySelector("main");
let shown = null;
let layout = null;

async function draw(state) {
  shown = state;
  const next = state && (await import(`./layouts/${state.layout.name}.js`));
  if (state !== shown) return; // a newer state came while the module was loading
  if (next !== layout) layout?.leave?.();
  layout = next;
  const [className, parts] = layout ? layout.draw(state, () => draw(shown)) : ["", [offline()]];
  main.className = className;
  main.replaceChildren(...parts.filter(Boolean));
}

follow("/events", draw);
addEventListener("resize", () => draw(shown));
