// What every table game's layout shares: the title, the status line, the jackpot and the pay table.

import { el } from "./common.js";
import { jackpotColumn } from "./jackpot.js";
import { multiplesTable, payTable } from "./pay_table.js";
import { label, mainPhrase, word } from "./words.js";

function status(state, announce) {
  if (state.stopped) return ["wait", label(state.halt ? "wait" : "shut")];
  if (state.void) return ["wait", label("void")];
  if (state.result) return announce(state.result);
  if (state.task === "bets") return state.shuffling ? ["wait", label("shuffling")] : ["open", label("bets")];
  return ["deal", "key-card", "shoe-result"].includes(state.task) ? ["closed", label("closed")] : ["wait", label("wait")];
}

function offer({ on, pays, on_tie }) {
  const name = on === "main" ? label("bet.insurance") : label("side-insurance", { side: word(`bet.${on}`) });
  return el(".offer", name, el("b", `${pays} : 1`), on_tie && label("on-tie"));
}

function title(state) {
  const game = el(".game", label(`game.${state.game}`), state.scheme && el(".scheme", label(`scheme.${state.scheme}`)));
  return el("header.title", el("h1", state.name), game, el(".round", mainPhrase("round", { number: state.round })));
}

// `felt` is the layout's own picture. `announce` gives a result's colour class and its words.
export function tablePage(state, felt, announce) {
  const [mood, words] = status(state, announce);
  return [
    title(state),
    el(`.status.${mood}`, words, state.last_hand && el(".badge", label("last-hand")), state.offers.map(offer)),
    el("section.felt", felt),
    state.multiples.length > 0 && multiplesTable(state),
    jackpotColumn(state),
    payTable(state),
  ];
}
