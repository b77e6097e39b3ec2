// The players' board at a slot cabinet.

import { el, svg } from "../common.js";
import { amount } from "../money.js";
import { Reels, smallSymbol } from "../reel_strips.js";
import { label, mainPhrase } from "../words.js";

const WINS_MS = 1500; // from a stop, for its wins to be read before the reels turn again
const WINS_LISTED = 4;
const LINES_DRAWN = 6; // more would hide the symbols
const LINE_COLOURS = ["#ffd23c", "#35d6e0", "#ff6fb1", "#7be05a", "#ff9440", "#b79bff", "#ff6161", "#6fb1ff", "#f4f1e4"];
const colourOf = (line) => LINE_COLOURS[(line + LINE_COLOURS.length - 1) % LINE_COLOURS.length];

const reels = new Reels();
let latest = null; // the state, and with it the cabinet as the table has it
let stop = null; // the last one: { before, after, at, takes }
let timer;

// A name for the latest stop. A game that is over belongs to the round before.
function stopOf({ round, cabinet }) {
  const game = cabinet.spinning ? round : round - 1;
  return cabinet.stops && `${game}:${cabinet.stops}`;
}

// Moves the reels, and returns the cabinet as it is to be drawn now.
// The table tells a stop and its win at once. Until the last reel rests, the board goes on showing what came before.
function pace(state, redraw) {
  const { cabinet } = state;
  const now = performance.now();
  if (latest?.cabinet.title !== cabinet.title) {
    stop = null;
  } else if (stopOf(state) && stopOf(state) !== stopOf(latest)) {
    stop = { before: latest.cabinet, after: cabinet, at: now, takes: reels.stop(cabinet) };
  }
  latest = state;
  clearTimeout(timer);
  const sinceStop = stop ? now - stop.at : Infinity;
  if (stop && sinceStop < stop.takes) {
    timer = setTimeout(redraw, stop.takes - sinceStop);
    return { ...stop.before, wins: [] };
  }
  if (cabinet.spinning && sinceStop < WINS_MS && (stop.after.wins.length || stop.after.free_spins)) {
    timer = setTimeout(redraw, WINS_MS - sinceStop);
    reels.rest(stop.after);
    return stop.after;
  }
  if (cabinet.spinning && !cabinet.lock_ups.length && !state.stopped) {
    reels.turn(cabinet);
    return { ...cabinet, wins: [] };
  }
  reels.rest(cabinet);
  return cabinet;
}

export function leave() {
  latest = stop = null;
  clearTimeout(timer);
}

function status(state, cabinet) {
  const [owed] = cabinet.hand_pays;
  const named = (key, figure) => [label(key), el("b", figure)];
  if (state.stopped) return ["wait", label(state.halt ? "wait" : "shut")];
  if (owed) return ["open", named("hand-pay", amount(owed.amount))];
  if (cabinet.lock_ups.length) return ["wait", label("attendant")];
  if (cabinet.busy) return ["wait", label(cabinet.busy)];
  if (cabinet.free_spins) return ["free", [...named("free-spins", cabinet.free_spins), cabinet.pay_table.multiplier > 1 && el(".badge", mainPhrase("wins-times", { times: cabinet.pay_table.multiplier }))]];
  if (cabinet.ticket_refused) return ["refused", [label("ticket-refused"), el(".advice", label("take-ticket"))]];
  if (cabinet.spinning) return ["closed", label("good-luck")];
  if (cabinet.win !== "0" && cabinet.credit !== "0") return [cabinet.ahead ? "open" : "closed", named(cabinet.ahead ? "win" : "paid", amount(cabinet.win))];
  return ["closed", label(cabinet.can_spin ? "press-spin" : "insert")];
}

// Each winning line has its number at its start, and a frame round each symbol that takes part.
function winningLines({ window, wins, paylines }) {
  const [columns, rows] = [window.length, window[0].length];
  const lit = new Set(wins.flatMap((win) => win.cells.map(String)));
  const cells = window.flatMap((column, reel) => column.map((_, row) => el(lit.has(`${reel},${row}`) ? ".lit" : ".unlit")));
  const lines = wins.filter((win) => win.line).slice(0, LINES_DRAWN);
  const path = ({ line }) => {
    const sharing = lines.filter((win) => paylines[win.line - 1][0] === paylines[line - 1][0]).map((win) => win.line);
    const shift = (sharing.indexOf(line) - (sharing.length - 1) / 2) * Math.min(0.2, 0.8 / sharing.length);
    const points = paylines[line - 1].map((row, reel) => [(100 * (reel + 0.5)) / columns, (100 * (row + 0.5 + shift)) / rows]);
    const all = [[0, points[0][1]], ...points, [100, points.at(-1)[1]]].join(" ");
    const tag = el("b.tag", line);
    Object.assign(tag.style, { top: `${points[0][1]}%`, background: colourOf(line) });
    return [svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, svg("polyline", { points: all, class: "edge" }), svg("polyline", { points: all, stroke: colourOf(line) })), tag];
  };
  const node = el(".winning", cells, lines.flatMap(path));
  node.style.setProperty("--rows", rows);
  return node;
}

// The bet that won is named if it is not the one now chosen.
function winList({ wins, pay_table, played_bet: played }) {
  const room = WINS_LISTED - Boolean(played);
  const listed = wins.length > room ? wins.slice(0, room - 1) : wins;
  const entry = (win) => el(".line-win", el("span", win.line ? mainPhrase("line", { number: win.line }) : mainPhrase("any-line")), smallSymbol(win.symbol, pay_table), `×${win.count}`, el("b", amount(win.amount)));
  const bet = played && mainPhrase(played.lines === 1 ? "played-line" : "played-lines", { count: played.lines, amount: amount(played.line_bet) });
  const more = wins.length - listed.length;
  return el(".line-wins", wins.length > 0 && bet && el(".line-win.played", bet), listed.map(entry), more > 0 && el(".line-win", el("div", "+ ", mainPhrase("more-wins", { count: more }))));
}

function payTable({ pay_table: table, window, paylines, lines }) {
  const awards = [...Object.values(table.pays), table.scatter_pays, table.free_spins];
  const counts = [...new Set(awards.flatMap(Object.keys))].sort((a, b) => b - a);
  const digits = Math.max(...awards.flatMap(Object.values).map((award) => String(award).length));
  const row = (head, pays) => {
    const node = el(".pay-row", head, counts.map((count) => el("b", pays[count])));
    node.style.setProperty("--digits", digits * counts.length);
    return node;
  };
  const heading = (key) => el(".pay-row.heading", el("span", mainPhrase(key)), counts.map((count) => el("span", `${count}×`)));
  const apart = [table.scatter, ...table.wild_except].filter(Boolean).join(", ");
  const note = (name) => mainPhrase(apart ? "wild-except" : "wild-for-any", { wild: name[0].toUpperCase() + name.slice(1), symbols: apart });
  const hasFreeSpins = Object.keys(table.free_spins).length > 0;
  const diagram = (line, n) =>
    el(`.payline.${n < lines ? "played" : ""}`, n + 1, svg("svg", { viewBox: `0 0 ${window.length} ${window[0].length}` }, line.map((at, reel) => svg("rect", { x: reel, y: at, width: 1, height: 1 }))));
  return [
    el(
      ".panel.pay-table",
      heading("line-bets"),
      Object.entries(table.pays).map(([name, pays]) => row(smallSymbol(name, table), pays)),
      table.scatter && [heading("total-bets"), row(smallSymbol(table.scatter, table), table.scatter_pays), hasFreeSpins && row(el("span", mainPhrase("free-spins")), table.free_spins)],
    ),
    el(
      ".panel.rules",
      el(".paylines", paylines.map(diagram)),
      el("p", mainPhrase("from-the-left"), " ", table.wild && note(table.wild), " ", hasFreeSpins && table.multiplier > 1 && mainPhrase("free-spins-pay", { times: table.multiplier })),
    ),
  ];
}

// Its label and its figure are fitted apart, so that a long one does not shrink the other.
const meter = (key, figure) => el(`.panel.reading.${key}`, el(".name", label(key)), el(".figure", el("b", figure)));

function slot(state, redraw) {
  const cabinet = pace(state, redraw);
  const [mood, words] = status(state, cabinet);
  const faults = cabinet.lock_ups.filter((reason) => reason !== "hand pay");
  const notice = faults.length > 0 && el(".notice", label("out-of-service"), faults.slice(0, 3).map((fault) => el("p", fault)));
  return [
    el("header.title", el("h1", cabinet.title), cabinet.games.length > 1 && el(".games", cabinet.games.map((title) => el(title === cabinet.title ? "span.chosen" : "span", title))), el(".round", state.name)),
    el(`.status.${mood}`, words, cabinet.hand_pays.length > 0 && el(".badge", label("attendant")), cabinet.auto_play && el(".badge", label("auto-play"))),
    el(`section.glass.${cabinet.free_spins ? "free" : ""}`, reels.node, cabinet.wins.length > 0 && winningLines(cabinet), notice),
    winList(cabinet),
    el(".readings", meter("credit", amount(cabinet.credit)), meter("lines", cabinet.lines), meter("line-bet", amount(cabinet.line_bet)), meter("bet", amount(cabinet.bet)), meter("win", amount(cabinet.win))),
    el("aside", payTable(cabinet)),
  ];
}

// `redraw` is called when there is more to show of the same state.
export const draw = (state, redraw) => ["with-reels", slot(state, redraw)];
