// A table game's pay table, the multiples of a game that pays by the hand, and the rules that the odds do not tell.

import { el } from "./common.js";
import { amount } from "./money.js";
import { label, mainPhrase, word } from "./words.js";

export const sheet = (name, ...rows) => el(`.panel.sheet.${name}`, el("table", ...rows));

// A row that is one cell, across all of a sheet's columns.
export function wideRow(name, columns, ...content) {
  return el(`tr.${name}`, Object.assign(el("td", ...content), { colSpan: columns }));
}

export function noteRow({ name, values, bet }, columns) {
  return wideRow(`note.${name}`, columns, label(`note.${name}`, { ...values, bet: word(`bet.${bet}`) }));
}

function odds(text) {
  if (text === "push") return mainPhrase("push");
  return text.startsWith("up to ") ? mainPhrase("up-to", { odds: text.slice("up to ".length) }) : text;
}

// The notes go with the multiples, where the game has those.
export function payTable(state) {
  const limits = ({ least, most }) => least && [el("span", amount(least), " –"), " ", amount(most)];
  const row = (name, pays, range) => el("tr.line", el("th", label(name)), el("td", pays), el("td.limits", range));
  return sheet(
    "pays",
    el("tr.heading", ["bet", "pays", "limits"].map((key) => el("td", label(key)))),
    state.pays.map((line) => row(`bet.${line.bet}`, odds(line.pays), limits(line))),
    state.differential && row("differential", "", amount(state.differential)),
    state.multiples.length === 0 && state.notes.map((note) => noteRow(note, 3)),
  );
}

export function multiplesTable({ multiples, notes }) {
  const bets = Object.keys(multiples[0].pays);
  const row = ({ hand, pays }) => el("tr", el("th", label(`hand.${hand}`)), bets.map((bet) => el("td", `×${pays[bet]}`)));
  return sheet(
    "multiples",
    el("tr.heading", el("td", label("winning-hand")), bets.map((bet) => el("td", label(`bet.${bet}`)))),
    multiples.map(row),
    notes.map((note) => noteRow(note, bets.length + 1)),
  );
}
