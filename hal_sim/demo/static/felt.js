// A table's felt, and what its dealer can do.

import { el, pocket } from "/static/common.js";
import { fit } from "/static/fit.js";
import { amount, amountText } from "/static/money.js";
import { $, button, buttonsOf, drawLight, group, menu, pick, range, rig, send, supervisorsKey } from "./widgets.js";

const RANKS = [..."A23456789TJQK"];
const SUITS = { S: "♠", H: "♥", C: "♣", D: "♦" };
const HALVES = { low: "1 to 18", even: "Even", red: "Red", black: "Black", odd: "Odd", high: "19 to 36" };
const spots = new Map();

const colourOf = (seat) => rig.seats[rig.seat_numbers.indexOf(seat)];

// Where a roulette bet lies, on a layout of 14 by 5 squares with zero at its left: [x, y, width, height, words].
// A bet on a line between numbers has only the middle of its place.
function placeOf(bet) {
  const [kind, numbers = ""] = bet.split(":");
  const covered = numbers.split("-").map(Number);
  const [first] = covered;
  const [x, y] = [(n) => Math.ceil(n / 3), (n) => 2 - ((n - 1) % 3)];
  if (kind in HALVES) return [1 + 2 * Object.keys(HALVES).indexOf(kind), 4, 2, 1, HALVES[kind]];
  if (kind === "dozen") return [4 * first - 3, 3, 4, 1, `${["1st", "2nd", "3rd"][first - 1]} 12`];
  if (kind === "column") return [13, y(first), 1, 1, "2 to 1"];
  if (kind === "straight") return first ? [x(first), y(first), 1, 1, first] : [0, 0, 1, 3, 0];
  const others = covered.filter(Boolean);
  const middle = (axis) => others.reduce((sum, n) => sum + axis(n) + 0.5, 0) / others.length;
  const wholeRows = others.length % 3 === 0;
  return [first ? middle(x) : 1, wholeRows ? 3 : middle(y)];
}

function layOut(node, bet) {
  const [x, y, width, height, words] = placeOf(bet);
  const colour = bet.startsWith("straight") ? pocket(words) : bet === "red" || bet === "black" ? bet : "plain";
  node.className = width ? `square ${colour}` : "between";
  node.title = bet;
  node.children[1].textContent = words ?? "";
  Object.assign(node.style, { left: `${(100 * x) / 14}%`, top: `${20 * y}%` }, width && { width: `${(100 * width) / 14}%`, height: `${20 * height}%` });
  return node;
}

export function buildFelt() {
  const chip = menu("Chip", [5, 1, 2, 25, 100, 500, "lift", "take"], (choice) => (Number.isInteger(choice) ? amountText(String(choice)) : choice));
  const source = menu("From", ["a player", "the tray"]);
  const colour = menu("Colour", rig.seat_numbers, colourOf);
  const spot = (seat, bet) => {
    const where = () => `${seat || colour.value} ${bet}`;
    const node = button("", () => (["lift", "take"].includes(chip.value) ? `${chip.value} ${where()}` : `${source.selectedIndex ? "pay" : "bet"} ${where()} ${chip.value}`));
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
  const [rank, suit] = [menu("Rank", RANKS), menu("Suit", [..."SHCD"], (code) => SUITS[code])];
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
