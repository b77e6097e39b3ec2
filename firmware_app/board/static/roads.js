// The five roads. No mark differs by colour alone: red is round or leans right, and blue is square or leans left.

import { el, svg } from "./common.js";
import { label, mark } from "./words.js";

const text = (words, size, kind) => svg("text", { x: 5, y: 5, "font-size": size, class: kind, ...([...words].length > 2 && { textLength: 7, lengthAdjust: "spacingAndGlyphs" }) }, words);
const shape = (colour, inset, kind) =>
  colour === "b"
    ? svg("rect", { x: inset + 0.3, y: inset + 0.3, width: 9.4 - 2 * inset, height: 9.4 - 2 * inset, rx: 1.2, class: kind })
    : svg("circle", { cx: 5, cy: 5, r: 5 - inset, class: kind });

const MARKS = {
  bead_plate: (colour, ties, pairs, sides) => [
    shape(colour, 0.6, "solid"),
    text(mark(sides[colour]), 5, "ink"),
    pairs.includes("R") && svg("circle", { cx: 1.7, cy: 1.7, r: 1.2, class: "r pair" }),
    pairs.includes("B") && svg("rect", { x: 7.2, y: 7.2, width: 2.2, height: 2.2, class: "b pair" }),
  ],
  big: (colour, ties) => [
    shape(colour, 1.4, "ring"),
    ties === 1 && svg("path", { d: "M1.5 8.5 8.5 1.5", class: "g ring" }),
    ties > 1 && text(String(ties), 5.5, "g solid"),
  ],
  big_eye: (colour) => [shape(colour, 1.6, "ring heavy")],
  small: (colour) => [shape(colour, 1, "solid")],
  cockroach: (colour) => [svg("path", { d: colour === "r" ? "M2 8 8 2" : "M2 2 8 8", class: "ring heavy" })],
};

// A road that has outgrown its grid scrolls, keeping one column free. A long tail never pushes the newest mark out.
function road(name, cells, columns, sides) {
  const first = Math.min(cells.at(-1)?.[0] ?? 0, Math.max(0, ...cells.map(([column]) => column + 2 - columns)));
  const lines = Array.from({ length: columns - 1 }, (_, n) => `M${10 * n + 10} 0v60`);
  lines.push(...[1, 2, 3, 4, 5].map((row) => `M0 ${10 * row}h${10 * columns}`));
  const marks = cells
    .filter(([column]) => column >= first)
    .map(([column, row, colour, ties, pairs]) =>
      svg("g", { class: `mark ${colour}`, transform: `translate(${10 * (column - first)} ${10 * row})` }, MARKS[name](colour, ties, pairs, sides)),
    );
  const grid = svg("svg", { viewBox: `0 0 ${10 * columns} 60` }, svg("path", { d: lines.join(""), class: "grid" }), marks);
  return el(`.road.${name}`, el(".road-title", label(`road.${name.replace("_", "-")}`)), grid);
}

const iconOf = (colour, picture) => svg("svg", { viewBox: "0 0 10 10", class: `icon ${colour}` }, picture);
const icon = (name, colour) => iconOf(colour, colour !== "." && MARKS[name](colour));
const swatch = (colour) => iconOf(colour, shape(colour, 0.6, "solid"));

// As many as leave a mark's letter legible.
function columnsOfRoads() {
  if (innerWidth < 0.6 * innerHeight) return { beads: 12, big: 24, derived: 18 };
  if (innerWidth <= innerHeight) return { beads: 14, big: 32, derived: 22 };
  if (innerWidth <= 1.5 * innerHeight) return { beads: 10, big: 30, derived: 18 };
  return { beads: 12, big: 36, derived: 28 };
}

export function roads(state) {
  const sides = state.layout.roads;
  const { counts, ask } = state.roads;
  const columns = columnsOfRoads();
  const draw = (name, count) => road(name, state.roads[name], count, sides);
  const count = (bet, sign, number) => el(".count", sign, label(`bet.${bet}`), el("b", number ?? 0));
  const pairs = Object.fromEntries(Object.entries(state.layout.pairs).map(([letter, bet]) => [bet, counts[letter]]));
  const asked = (colour) =>
    el(`.ask.${colour}`, label(`bet.${sides[colour]}`), ["big_eye", "small", "cockroach"].map((name, n) => icon(name, ask[colour][n])));
  return el(
    "section.roads",
    draw("bead_plate", columns.beads),
    draw("big", columns.big),
    el(".derived", ["big_eye", "small", "cockroach"].map((name) => draw(name, columns.derived))),
    el(
      ".tally.panel",
      el(".counts", Object.entries(sides).map(([colour, key]) => count(key, swatch(colour), counts[colour])), Object.entries(pairs).map(([key, number]) => count(key, null, number))),
      el(".asks", label("next"), asked("r"), asked("b")),
    ),
  );
}
