// A table's felt, and what its dealer can do.

import { el, RANKS, SUITS } from "/static/common.js";
import { fit } from "/static/fit.js";
import { amount, amountText } from "/static/money.js";
import { colourOfBet, LAYOUT, placeOf } from "/static/roulette.js";
import { $, button, buttonsOf, drawLight, group, menu, pick, range, rig, send, supervisorsKey } from "./widgets.js";

const EVEN_MONEY_WORDS = { low: "1 to 18", even: "Even", red: "Red", black: "Black", odd: "Odd", high: "19 to 36" };
const spots = new Map();

const colourOf = (seat) => rig.seats[rig.seat_numbers.indexOf(seat)];

function wordsOn(bet) {
  const [kind, number] = bet.split(":");
  if (kind === "straight") return number;
  if (kind === "dozen") return `${["1st", "2nd", "3rd"][number - 1]} 12`;
  return kind === "column" ? "2 to 1" : EVEN_MONEY_WORDS[bet];
}

// Puts a roulette bet's button in its place.
function layOut(node, bet) {
  const { x, y, width, height } = placeOf(bet);
  const across = (squares) => `${(100 * squares) / LAYOUT.width}%`;
  const down = (squares) => `${(100 * squares) / LAYOUT.height}%`;
  node.className = width ? `square ${colourOfBet(bet)}` : "between";
  node.title = bet;
  Object.assign(node.style, { left: across(x), top: down(y) });
  if (width) {
    node.children[1].textContent = wordsOn(bet);
    Object.assign(node.style, { width: across(width), height: down(height) });
  }
  return node;
}

export function buildFelt() {
  const chip = menu("Chip", [5, 1, 2, 25, 100, 500, "lift", "take"], (choice) => (Number.isInteger(choice) ? amountText(String(choice)) : choice));
  const source = menu("From", ["a player", "the tray"]);
  const colour = menu("Colour", rig.seat_numbers, colourOf);
  const spot = (seat, bet) => {
    const node = button("", () => {
      const where = `${seat || colour.value} ${bet}`;
      if (["lift", "take"].includes(chip.value)) return `${chip.value} ${where}`;
      return `${source.value === "the tray" ? "pay" : "bet"} ${where} ${chip.value}`;
    });
    node.append(el("i"), el("span"), el("b"));
    Object.assign(node, { className: "spot", ariaLabel: seat ? `${seat}:${bet}` : bet });
    spots.set(node.ariaLabel, node);
    return node;
  };
  const row = (bet) => el("tr", el("th", bet), rig.seat_numbers.map((seat) => el("td", spot(seat, bet))));
  const layout = rig.shared
    ? el(".layout", rig.bets.map((bet) => layOut(spot(0, bet), bet)))
    : el("table", el("tr", el("th"), rig.seat_numbers.map((seat) => el("th", `Seat ${seat}`))), rig.bets.map(row));
  $("felt").append(el(".row", "Click a spot to put down", chip, "from", source, rig.shared && colour), layout);
}

function shoeControls() {
  const [rank, suit] = [menu("Rank", RANKS), menu("Suit", Object.keys(SUITS), (code) => SUITS[code])];
  const random = el("button", "Random card");
  random.onclick = () => send({ "random-card": "yes" }); // chosen by the demo, as it may be face down
  const draw = button("Draw", () => `cards ${rank.value}${suit.value}`);
  return group("Shoe", random, rank, suit, draw, buttonsOf("shoe"));
}

function diceControls() {
  const faces = range(1, 6);
  const dice = [menu("First die", faces), menu("Second die", faces)];
  const random = button("Random roll", () => `dice ${pick(faces)} ${pick(faces)}`);
  return group("Dice", random, dice, button("Roll", () => `dice ${dice[0].value} ${dice[1].value}`));
}

function wheelControls() {
  const number = menu("Number", range(0, 36));
  const random = button("Random spin", () => `ball ${pick(range(0, 36))}`);
  return group("Wheel", random, number, button("Spin", () => `ball ${number.value}`));
}

export function dealersControls() {
  const has = (equipment) => rig.equipment.includes(equipment);
  return [
    group("Dealer", buttonsOf("dealer")),
    has("shoe") && shoeControls(),
    has("dice") && diceControls(),
    has("wheel") && wheelControls(),
    rig.buttons.pit.length > 0 && group("Pit", buttonsOf("pit"), rig.key_turned !== null && supervisorsKey),
  ];
}

function keypadKey({ key, legend, suit, step }) {
  const node = button("", step);
  node.append(el("b", key, suit && el("i", suit)), el("small", legend));
  Object.assign(node, { ariaLabel: key, title: legend });
  return node;
}

export const keypad = () => el(".keypad", rig.keypad.map(keypadKey));

// On a shared layout, each seat's stack has its chips' colour.
function stack([seat, , worth]) {
  const node = el("span.stack", amount(worth));
  if (rig.shared) node.style.borderColor = node.title = colourOf(seat);
  return node;
}

function fitStacks(spot) {
  spot.lastChild.classList.remove("crowded");
  fit(spot.lastChild);
}

addEventListener("resize", () => spots.forEach(fitStacks));

export function drawFelt() {
  for (const [name, node] of spots) {
    const stacks = rig.stacks.filter(([seat, bet]) => name === (rig.shared ? bet : `${seat}:${bet}`));
    drawLight(node, name);
    if (node.dataset.stacks === String(stacks)) continue;
    node.lastChild.replaceChildren(...stacks.map(stack));
    node.dataset.stacks = stacks;
    fitStacks(node);
  }
}
