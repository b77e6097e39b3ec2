// The simulated felt. Every light and dot is drawn from the bytes that the simulated devices received.

import { el, follow } from "/static/common.js";

const $ = (id) => document.getElementById(id);
const MARKS = { bet: "●", closed: "■", due: "►", disturbed: "!", win: "▲", lose: "▼", push: "=" };
const TERMINAL_KEYS = { Enter: "\r", Backspace: "\b", Tab: "\t", ArrowUp: "\x1b[A", ArrowDown: "\x1b[B", ArrowRight: "\x1b[C", ArrowLeft: "\x1b[D" };
const RANKS = [..."A23456789TJQK"];
const pick = (choices) => choices[Math.floor(Math.random() * choices.length)];
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);

let rig = null;
let sent = Promise.resolve();
const spots = new Map();
const cables = new Map();
const canvases = new Map();

// One at a time, so that steps and keys keep their order.
function send(fields) {
  sent = sent.then(async () => {
    const answer = await fetch("/sim/act", { method: "POST", headers: { "X-Token": rig.token }, body: new URLSearchParams(fields) });
    $("message").textContent = await answer.text();
  }).catch(() => ($("message").textContent = "The demo is not answering."));
}

function button(words, step) {
  const node = el("button", words);
  node.onclick = () => send({ step: typeof step === "function" ? step() : step ?? words.toLowerCase() });
  return node;
}

function menu(name, choices) {
  const node = el("select", choices.map((choice) => el("option", choice)));
  node.ariaLabel = name;
  return node;
}

function buildFelt() {
  const chip = menu("Chip", [5, 1, 2, 25, 100, 500, "lift"]);
  const colour = menu("Colour", rig.seats);
  const spot = (seat, bet) => {
    const node = el("button.spot", el("i"), el("span", rig.shared && bet.replace(/^(straight|split|street|corner|six-line):/, "")), el("b"));
    const where = () => `${seat || colour.selectedIndex + 1} ${bet}`;
    node.ariaLabel = seat ? `${seat}:${bet}` : bet;
    node.onclick = () => send({ step: chip.value === "lift" ? `lift ${where()}` : `bet ${where()} ${chip.value}` });
    spots.set(node.ariaLabel, node);
    return node;
  };
  const rows = rig.bets.map((bet) => el("tr", el("th", bet), rig.seats.map((seat) => el("td", spot(seat, bet)))));
  const layout = rig.shared
    ? el(".positions", rig.bets.map((bet) => spot(0, bet)))
    : el("table", el("tr", el("th"), rig.seats.map((seat) => el("th", `Seat ${seat}`))), rows);
  $("felt").append(el(".row", "Click a spot to put down", chip, rig.shared && colour), layout);
}

function buildControls() {
  const has = (equipment) => rig.equipment.includes(equipment);
  const group = (name, ...parts) => el(".row", el("h2", name), parts.flat());
  const [rank, suit] = [menu("Rank", RANKS), menu("Suit", [..."SHCD"])];
  const dice = [menu("First die", range(1, 6)), menu("Second die", range(1, 6))];
  const number = menu("Number", range(0, 36));
  const typed = Object.assign(el("input"), { placeholder: "any step, such as: key-card 9S", ariaLabel: "Step" });
  typed.onkeydown = (key) => key.key === "Enter" && (send({ step: typed.value }), (typed.value = ""));
  for (const name of Object.keys(rig.plugged)) {
    cables.set(name, button(name, () => `${rig.plugged[name] ? "unplug" : "plug"} ${name}`));
  }
  const key = (name) => button(name, `press ${{ "#": "enter", "*": "clear" }[name] ?? name}`);
  $("controls").append(
    el(
      ".groups",
      group("Dealer", ["Close", "Next", "Confirm"].map((words) => button(words)), rig.moves.map((move) => button(move))),
      has("shoe") && group("Shoe", button("Random card", () => `cards ${pick(RANKS)}${pick("SHCD")}`), rank, suit, button("Draw", () => `cards ${rank.value}${suit.value}`), button("Misread"), button("Shuffle")),
      has("dice") && group("Dice", button("Random roll", () => `dice ${pick(range(1, 6))} ${pick(range(1, 6))}`), dice, button("Roll", () => `dice ${dice[0].value} ${dice[1].value}`)),
      has("wheel") && group("Wheel", button("Random spin", () => `ball ${pick(range(0, 36))}`), number, button("Spin", () => `ball ${number.value}`)),
      group("Pit", ["Void", "Accept", "Sign-off"].map((words) => button(words)), button("Cut the power", "power-cut"), typed),
      group("Cables", [...cables.values()]),
    ),
    el(".keypad", [..."123A456B789C*0#D"].map(key)),
  );
}

// A screen is dimmer than an LED, so each colour is brought up to full.
const glow = (levels) => (Math.max(...levels) ? `rgb(${levels.map((level) => (level * 255) / Math.max(...levels))})` : "#2a2020");

function drawDots(name, columns, rows, colourAt, words) {
  if (!canvases.has(name)) {
    canvases.set(name, Object.assign(el(`canvas.${name}`), { width: columns * 8, height: rows * 8, role: "img" }));
    canvases.get(name).style.width = `${columns * (name === "road" ? 0.8 : 0.4)}rem`;
    $("panels").append(el("figure", canvases.get(name), el("figcaption", name)));
  }
  const canvas = canvases.get(name);
  const pen = canvas.getContext("2d");
  canvas.ariaLabel = words;
  pen.clearRect(0, 0, canvas.width, canvas.height);
  for (const x of range(0, columns - 1)) {
    for (const y of range(0, rows - 1)) {
      pen.fillStyle = colourAt(x, y);
      pen.beginPath();
      pen.arc(8 * x + 4, 8 * y + 4, 3.4, 0, 7);
      pen.fill();
    }
  }
}

// The console only ever returns the carriage and writes over, so this much of a terminal is enough.
const screen = (text) => text.split("\n").map((line) => line.split("\r").reduce((under, over) => over + under.slice(over.length), "").trimEnd()).join("\n");

function showText(id, text) {
  if ($(id).textContent !== text) Object.assign($(id), { textContent: text, scrollTop: 1e6 });
}

function draw(next) {
  $("felt").disabled = $("controls").disabled = next?.dealing !== "person";
  $("title").textContent = next ? `Simulator: ${next.table}` : "The demo is not running";
  if (!next) return;
  const first = !rig;
  rig = next;
  if (first) buildFelt(), buildControls();
  document.body.classList.toggle("buzzing", rig.buzzing);
  $("take-over").textContent = { simulated: "Take over", "handing over": "Finishing the round…", person: "Hand back" }[rig.dealing];
  for (const [name, { dots, text }] of Object.entries(rig.panels)) {
    drawDots(name, dots.length / 2, 8, (x, y) => ((parseInt(dots.substr(2 * x, 2), 16) >> y) & 1 ? "#ff5a28" : "#2a1a16"), text);
  }
  if (rig.road.length) drawDots("road", rig.road[0].length, rig.road.length, (x, y) => glow(rig.road[y][x]), "road");
  for (const [name, node] of spots) {
    const [meaning, ...levels] = rig.lights[name] ?? ["off", 0];
    const stacks = rig.stacks.filter(([seat, bet]) => name === (rig.shared ? bet : `${seat}:${bet}`));
    node.dataset.light = meaning;
    node.firstChild.textContent = MARKS[meaning] ?? "";
    node.style.setProperty("--led", glow(levels));
    node.lastChild.textContent = stacks.map((stack) => stack[2]).join("+");
  }
  for (const [name, node] of cables) node.ariaPressed = !rig.plugged[name];
  showText("console", screen(rig.console));
  showText("steps", rig.steps.join("\n"));
}

$("take-over").onclick = () => send({ "take-over": rig.dealing === "person" ? "no" : "yes" });
$("console").onkeydown = (key) => {
  const typed = TERMINAL_KEYS[key.key] ?? (key.key.length === 1 && !key.ctrlKey && !key.metaKey && key.key);
  if (typed) key.preventDefault(), send({ console: typed });
};
follow("/sim/events", draw);
