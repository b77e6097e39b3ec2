// A slot's reels. They only ever come to rest on a window that the table has sent.

import { el, svg } from "./common.js";
import { mainText } from "./words.js";

const DRAWN = new Set(["cherry", "lemon", "plum", "bell", "horseshoe", "diamond", "crown", "star", "seven", "bar", "wild", "scatter"]);
const SYMBOL_MS = 55; // for one to pass
const FIRST_STOP_MS = 220;
const NEXT_STOP_MS = 110;
const LOOP = 12; // symbols of the strip that go round

function roleOf(name, { wild, scatter }) {
  if (name === wild) return mainText("wild");
  return name === scatter ? mainText("scatter") : "";
}

// For a list, where words inside the picture would be too small to read.
export function smallSymbol(name, table) {
  const picture = DRAWN.has(name) && symbol(name, {});
  const words = [!picture && name.toUpperCase(), roleOf(name, table)].filter(Boolean).join(" ");
  return el("span.small-symbol", picture, words && el("bdi.symbol-name", words));
}

// A symbol of the house's own has no picture, and shows its name.
function symbol(name, table) {
  const role = roleOf(name, table);
  const words = (text, y, size) => svg("text", { x: 50, y, "font-size": size, ...(text.length * size > 115 && { textLength: 80, lengthAdjust: "spacingAndGlyphs" }) }, text);
  const hue = [...name].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0) * 47) % 360, 0);
  const face = DRAWN.has(name)
    ? svg("use", { href: `/static/symbols.svg#${name}` })
    : [svg("rect", { x: 4, y: 14, width: 92, height: 72, rx: 12, fill: `hsl(${hue} 65% 32%)` }), words(name.toUpperCase(), 50, name.length > 2 ? 26 : 50)];
  const ribbon = role && [svg("rect", { x: 4, y: 70, width: 92, height: 23, rx: 5, class: "ribbon" }), words(role, 82, 18)];
  return svg("svg", { viewBox: "0 0 100 100", class: "symbol", role: "img", "aria-label": name }, face, ribbon);
}

export class Reels {
  node = el(".reels");
  #motion = "";

  rest(cabinet) {
    this.#show(cabinet, `at ${cabinet.window}`, (reel) => cabinet.window[reel]);
  }

  turn(cabinet) {
    const rows = cabinet.window[0].length;
    const loop = (reel) => Array.from({ length: LOOP + rows }, (_, n) => cabinet.strips[reel][(n % LOOP) % cabinet.strips[reel].length]);
    this.#show(cabinet, "turning", loop).forEach((track, reel) =>
      track.animate([{ translate: `0 ${(-100 * LOOP) / rows}cqh` }, { translate: "0 0" }], { duration: LOOP * SYMBOL_MS, iterations: Infinity, iterationStart: reel * 0.37 }),
    );
  }

  // From the left, one after another. Returns how many milliseconds that takes.
  stop(cabinet) {
    const rows = cabinet.window[0].length;
    const duration = (reel) => FIRST_STOP_MS + reel * NEXT_STOP_MS;
    const passing = (reel) => Math.round(duration(reel) / SYMBOL_MS);
    this.#motion = "";
    const column = (reel) => [...cabinet.window[reel], ...Array.from({ length: passing(reel) }, (_, n) => cabinet.strips[reel][n % cabinet.strips[reel].length])];
    this.#show(cabinet, "stopping", column).forEach((track, reel) => {
      const overshoot = { translate: "0 4cqh", offset: 1 - 90 / duration(reel), easing: "ease-out" };
      track.animate([{ translate: `0 ${(-100 * passing(reel)) / rows}cqh` }, overshoot, { translate: "0 0" }], duration(reel));
    });
    return duration(cabinet.window.length - 1);
  }

  // Returns the new tracks, or none if the reels already do this.
  #show(cabinet, motion, column) {
    const wanted = `${cabinet.title} ${motion}`;
    if (this.#motion === wanted) return [];
    this.#motion = wanted;
    const tracks = cabinet.window.map((_, reel) => el(".track", column(reel).map((name) => el(".stop", symbol(name, cabinet.pay_table)))));
    for (const animation of this.node.getAnimations({ subtree: true })) animation.cancel();
    this.node.dataset.motion = motion.split(" ")[0];
    this.node.style.setProperty("--rows", cabinet.window[0].length);
    this.node.replaceChildren(...tracks.map((track) => el(".reel", track)));
    return tracks;
  }
}
