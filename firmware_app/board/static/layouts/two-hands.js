// Two hands that face each other, and the roads. The game names the `sides`, and how many `cards` each starts with.
// `roads` gives the winner for each colour of mark, and `pairs` the bet for each mark of a pair.

import { card, el } from "../common.js";
import { roads } from "../roads.js";
import { tablePage } from "../table_page.js";
import { label, word } from "../words.js";

function twoHands(state) {
  const { sides, cards: places } = state.layout;
  const most = Math.max(places, ...state.hands.map((hand) => hand.cards.length)); // so that both sides' cards are of one size
  return sides.map((name) => {
    const hand = state.hands.find((each) => each.name === name) ?? { cards: [], total: "" };
    const empty = Array.from({ length: Math.max(0, places - hand.cards.length) }, () => el(".card.place"));
    const won = state.result?.winner === name;
    const lost = state.result && !won && state.result.winner !== "tie";
    const cards = el(".cards", hand.cards.map(card), empty);
    cards.style.setProperty("--cards", most);
    return el(
      `.side.${name}.${won ? "won" : ""}.${lost ? "lost" : ""}`,
      el("header", label(`bet.${name}`), won && el(".badge", label("won")), el(".total", places > 1 && hand.total)),
      el(".room", cards),
    );
  });
}

function announce({ winner }) {
  return [winner, winner === "tie" ? label("bet.tie") : label("side-wins", { side: word(`bet.${winner}`) })];
}

export const draw = (state) => ["with-roads", [...tablePage(state, twoHands(state), announce), roads(state)]];
