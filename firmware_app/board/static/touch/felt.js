// The felt as the dealer sees it: the seats along the far side, from the dealer's left, and the house's cards in front.

import { worded } from "../alarms.js";
import { card, die, el } from "../common.js";
import { amount } from "../money.js";
import { seatTitle } from "./forms.js";
import { begin, button, screen } from "./screen.js";
import { wheelLayout } from "./wheel_layout.js";

const DONE = { done: "✓ done", "sign off": "★ sign off", pending: "… pending" };
const PLAIN_REASONS = ["won", "lost", "total", "push", "void", "jackpot"];

const betName = (bet) => (Object.hasOwn(screen.touch.bets, bet) ? screen.touch.bets[bet] : "Insurance");
const ofNoSeat = (lines) => lines.filter((line) => !screen.touch.seats.some((seat) => seat.name === line.seat));
const seatOfHand = (hand) => Number(hand.name.match(/^seat (\d+)/)?.[1] ?? 0);

function spotButton(seat, spot) {
  const { entry, state, touch } = screen;
  const label = spot.label ?? betName(spot.bet);
  const title = `${seatTitle(seat)} ${label}`;
  const command = spot.command in touch.commands && spot.command;
  const note = spot.was ? ["was ", amount(spot.was)] : spot.reserve && !state.result && ["reserve ", amount(spot.reserve)];
  const content = [el("small", label), el("b", amount(spot.amount)), note && el("small.note", note)];
  const onTap = () => begin({ kind: "amount", command, title, seat: seat.seat, bet: spot.bet, text: "" });
  const isOn = entry?.seat === seat.seat && entry.bet === spot.bet;
  return button(`.spot.${spot.state}`, content, onTap, { isOff: !command, isOn, name: title, command });
}

function spotsOf(seat) {
  const { touch } = screen;
  const listed = touch.spots.filter((spot) => spot.seat === seat.seat);
  const empty = (bet) => ({ bet, amount: "", state: "", command: "stake" });
  const onFelt = Object.keys(touch.bets).map((bet) => listed.find((spot) => spot.bet === bet) ?? (touch.takes_new_stakes && empty(bet)));
  const insurance = listed.filter((spot) => !Object.hasOwn(touch.bets, spot.bet));
  return [...onFelt.filter(Boolean), ...insurance].map((spot) => spotButton(seat, spot));
}

function paymentLine(line) {
  const isTotal = line.why === "total";
  const what = isTotal ? (line.verb === "pay" ? "Total" : "All losers") : line.hand ? `Hand ${line.hand}` : betName(line.bet);
  const why = line.wrong ? ["⚠ ", worded(screen.state, line.wrong)] : !PLAIN_REASONS.includes(line.why) && line.why;
  const kind = line.wrong ? "wrong" : line.act.replace(" ", "-");
  const verb = isTotal && line.verb === "pay" ? "" : line.verb; // a total is not paid beside its own lines
  const act = el("b", DONE[line.act] ?? verb, " ", amount(line.amount));
  return el(`.line.${kind}.${isTotal ? "total" : ""}`, el("span", what), act, why && el("small", why));
}

// Niu Niu shows no hand until all are dealt, but a dealer must see the cards that they have entered.
function entered(hand, at) {
  const place = `${hand.name.replace(" ", "-")}-card-${at + 1}`;
  return hand.cards.some(Boolean) ? null : screen.touch.steps.find((step) => step.place === place)?.card;
}

function handBox(hand, title) {
  const decision = screen.touch.decisions[hand.name];
  const total = hand.total !== hand.cards[0] && hand.total;
  const won = screen.state.result?.winner === hand.name;
  return el(
    `.hand.${hand.in_turn ? "in-turn" : ""}.${won ? "won" : ""}`,
    (title || total || decision) && el("header", el("span", title), el("b", total), decision && el("em", decision)),
    el(".cards", hand.cards.map((code, at) => card(code ?? entered(hand, at)))),
  );
}

function seatColumn(seat, at, seats) {
  const { state, touch } = screen;
  const hands = state.hands.filter((hand) => seatOfHand(hand) === seat.seat);
  const lines = [...state.last_payments, ...state.payments].filter((line) => line.seat === seat.name);
  const spots = state.task === "pay" || touch.is_shared ? [] : spotsOf(seat);
  const column = el(
    `.seat.${hands.some((hand) => hand.in_turn) ? "in-turn" : ""}.${hands.length > 1 ? "split" : ""}`,
    el("h3", seatTitle(seat), seat.is_rated && el("small", " rated")),
    spots.length > 0 && el(".spots", spots),
    hands.map((hand) => handBox(hand, hand.name.match(/\d([a-z])$/)?.[1])),
    lines.length > 0 && el(".lines", state.last_payments.length > 0 && el("small", "Last round"), lines.map(paymentLine)),
  );
  const fromMiddle = seats.length > 1 ? (2 * at) / (seats.length - 1) - 1 : 0;
  column.style.setProperty("--arc", fromMiddle ** 2);
  if (touch.is_shared) column.style.borderTop = `0.5rem solid ${seat.name}`;
  return column;
}

// What belongs to no seat: the house's hands, the dice, and the lines for chips of any colour.
function front() {
  const { state, touch } = screen;
  const named = (name) => state.hands.find((hand) => hand.name === name) ?? { name, cards: [], total: "" };
  const hands = state.layout.sides?.map(named) ?? state.hands.filter((hand) => !seatOfHand(hand) && hand.cards.length > 0);
  const lines = ofNoSeat(state.payments);
  const winning = !touch.is_shared && touch.winning.map((bet) => el(".wins", `${betName(bet)} WINS`));
  return el(
    ".front",
    el(".reminders", state.reminders.map((words) => el("p", words))),
    el(".house", hands.map((hand) => handBox(hand, hand.name)), state.dice.map(die), lines.length > 0 && el(".lines", lines.map(paymentLine))),
    el(".winning", winning),
  );
}

export function lastList() {
  const { seats } = screen.touch;
  const { lines } = screen.lastList;
  const column = (seat) => el(".seat", el("h3", seatTitle(seat)), el(".lines", lines.filter((line) => line.seat === seat.name).map(paymentLine)));
  return [el(".seats", seats.map(column)), el(".lines", ofNoSeat(lines).map(paymentLine))];
}

export function felt() {
  const { state, touch } = screen;
  const hasLines = state.task === "pay" && state.payments.length > 0;
  if (touch.is_shared && !hasLines) return [wheelLayout()];
  return [el(".seats", touch.seats.map(seatColumn)), front()];
}
