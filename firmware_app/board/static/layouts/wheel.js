// A single-zero wheel, with its last, hot and cold numbers.

import { el, svg } from "../common.js";
import { pocket } from "../roulette.js";
import { tablePage } from "../table_page.js";
import { label, mark } from "../words.js";

const WHEEL = [0, 32, 15, 19, 4, 21, 2, 25, 17, 34, 6, 27, 13, 36, 11, 30, 8, 23, 10, 5, 24, 16, 33, 1, 20, 14, 31, 9, 22, 18, 29, 7, 28, 12, 35, 3, 26];

function wheel(state) {
  const { counts, last } = state.numbers;
  const most = Math.max(1, ...counts);
  const turn = 360 / 37;
  const wedge = (inner, outer, kind) => {
    const [x, y] = [Math.sin((Math.PI * turn) / 360), -Math.cos((Math.PI * turn) / 360)];
    return svg("path", { class: kind, d: `M${-x * inner} ${y * inner}L${-x * outer} ${y * outer}A${outer} ${outer} 0 0 1 ${x * outer} ${y * outer}L${x * inner} ${y * inner}Z` });
  };
  const number = state.result?.number;
  const pockets = WHEEL.map((each, n) =>
    svg("g", { transform: `rotate(${n * turn})` }, wedge(80, 98, `pocket ${pocket(each)}`), wedge(78 - (26 * counts[each]) / most, 78, "often"), svg("text", { y: -89 }, String(each)), each === number && svg("circle", { cy: -72, r: 5, class: "ball" })),
  );
  const hub = [svg("circle", { r: 46, class: `hub ${number === undefined ? "" : pocket(number)}` }), svg("text", { class: "big" }, String(number ?? ""))];
  const chip = (each, times) => el(`.number.${pocket(each)}`, el("b", each), el("small", times === undefined ? mark(pocket(each)) : `×${times}`));
  const group = (key, numbers) => el(`.panel.${key}`, label(key), el(".numbers", numbers));
  return [
    svg("svg", { viewBox: "-100 -100 200 200", class: "wheel" }, pockets, hub),
    el(".history", group("last", last.map((each) => chip(each))), ["hot", "cold"].map((key) => group(key, state.numbers[key].map((each) => chip(...each))))),
  ];
}

const announce = ({ number }) => [pocket(number), el("span.called", `${number} `, label(pocket(number)))];

export const draw = (state) => ["with-wheel", tablePage(state, wheel(state), announce)];
