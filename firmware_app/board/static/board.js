// The players' board. The game names its layout, which is a module in layouts/.
// A layout's `draw` returns the page's class and its parts. It may export `leave`, to stop what it has running.

import { follow } from "./common.js";
import { fitLegibly, spills } from "./fit.js";
import { useMoney } from "./money.js";
import { fitSheets } from "./sheets.js";
import { offline, useWords } from "./words.js";

// Boxes whose words or amounts can be too long. A NARROW one may grow taller, and a FIXED one may not.
const NARROW = ".title, .felt header, .road-title, .score, .number, .reading > *, .line-wins, .pay-row > span, .offline";
const FIXED = ".status, .meters, .tally, .notice, .rules";

const main = document.querySelector("main");
let shown = null;
let layout = null;

async function draw(state) {
  shown = state;
  const next = state && (await import(`./layouts/${state.layout.name}.js`));
  if (state !== shown) return; // a newer state came while the module was loading
  if (next !== layout) layout?.leave?.();
  layout = next;
  if (state) {
    useWords(state.words);
    useMoney(state.money);
  }
  const [className, parts] = layout ? layout.draw(state, () => draw(shown)) : ["", [offline()]];
  main.className = className;
  main.replaceChildren(...parts.filter(Boolean));
  for (const box of main.querySelectorAll(NARROW)) fitLegibly(box);
  for (const box of main.querySelectorAll(FIXED)) fitLegibly(box, spills);
  fitSheets(main.querySelectorAll(".sheet"));
}

follow("/events", draw);
addEventListener("resize", () => draw(shown));
