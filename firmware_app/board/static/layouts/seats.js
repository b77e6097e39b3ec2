// A hand for the dealer and for each seat. With `named_hands` a total is a hand's name, and its cards come arranged.

import { card, die, el } from "../common.js";
import { tablePage } from "../table_page.js";
import { label, seatLabel } from "../words.js";

function totalOf(state, { total }) {
  if (!total) return "";
  if (state.layout.named_hands) return label(`hand.${total}`);
  if (total === "BJ") return label("bet.main blackjack");
  return total.startsWith("BUST") ? label("bust") : total;
}

// One panel a seat, so that a split moves nobody else's cards.
function seatPanel(state, seat, hands) {
  const total = (hand) => el(".total", totalOf(state, hand));
  const turn = (hand) => hand.in_turn && el("span.turn", "◄");
  const split = hands.length > 1;
  const box = (hand) => {
    const cards = el(`.cards.${state.layout.named_hands && hand.total && hand.total !== "no-niu" ? "arranged" : ""}`, hand.cards.map(card));
    cards.style.setProperty("--cards", Math.max(2, hand.cards.length));
    return el(`.box.${hand.in_turn ? "in-turn" : ""}`, el(".room", cards), split && el(".score", total(hand), turn(hand)));
  };
  const won = state.seats_won.includes(Number(seat));
  return el(
    `.hand.panel.${seat === "dealer" ? "dealer" : ""}.${hands.some((hand) => hand.in_turn) ? "in-turn" : ""}.${won ? "won" : ""}`,
    el("header", seat === "dealer" ? label("dealer") : seatLabel(seat), !split && turn(hands[0]), won && el(".badge", label("won")), !split && total(hands[0])),
    el(`.boxes.${split ? "split" : ""}`, hands.map(box)),
  );
}

function seatHands(state) {
  const seatOf = (hand) => hand.name.match(/\d+/)?.[0] ?? hand.name;
  const [dealer, ...seats] = [...new Set(state.hands.map(seatOf))].map((seat) => seatPanel(state, seat, state.hands.filter((hand) => seatOf(hand) === seat)));
  return dealer && [el(".top", dealer, state.dice.length > 0 && el(".dice", state.dice.map(die))), el(".seats", seats)];
}

export function draw(state) {
  const announce = () => ["done", state.hands[0]?.cards.length > 1 ? [label("dealer"), el("span", totalOf(state, state.hands[0]))] : label("result")];
  return [state.hands.length ? "with-seats" : "between-hands", tablePage(state, seatHands(state), announce)];
}
