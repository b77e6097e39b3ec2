// What every table game's layout shares: the title, the status line, the meters and the pay table.

import { el } from "./common.js";
import { meterLevel } from "./money.js";
import { payTable } from "./pay_table.js";
import { label, mainPhrase, word } from "./words.js";

function status(state, announce) {
  if (state.stopped) return ["wait", label(state.halt ? "wait" : "shut")];
  if (state.void) return ["wait", label("void")];
  if (state.result) return announce(state.result);
  if (state.task === "bets") return state.shuffling ? ["wait", label("shuffling")] : ["open", label("bets")];
  return ["deal", "shoe-result"].includes(state.task) ? ["closed", label("closed")] : ["wait", label("wait")];
}

// `felt` is the layout's own picture. `announce` gives a result's colour class and its words.
export function tablePage(state, felt, announce) {
  const [mood, words] = status(state, announce);
  const offers = state.offers.map((offer) =>
    el(".offer", offer.on === "main" ? label("bet.insurance") : label("side-insurance", { side: word(`bet.${offer.on}`) }), el("b", `${offer.pays} : 1`), offer.on_tie && label("on-tie")),
  );
  const meters = Object.entries(state.meters).map(([name, level]) => el(".meter", label(`meter.${name}`), el("b", state.floor_lost && "≈ ", meterLevel(level))));
  if (meters.length && state.floor_lost) meters.push(el(".meter-note", label("estimates")));
  const hits = state.pending.map((hit) => el(".hit", label("jackpot-pending", { seat: hit.seat })));
  return [
    el("header.title", el("h1", state.name), hits.slice(0, 1), hits.length > 1 && el(".hit", `+${hits.length - 1}`), el(".game", label(`game.${state.game}`), state.scheme && el(".scheme", label(`scheme.${state.scheme}`))), el(".round", mainPhrase("round", { number: state.round }))),
    el(`.status.${mood}`, words, state.last_hand && el(".badge", label("last-hand")), offers),
    el("section.felt", felt),
    el("aside", meters.length > 0 && el(".meters.panel", meters), payTable(state)),
  ];
}
