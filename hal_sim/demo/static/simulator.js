// The simulator's page. Every light and dot is drawn from the bytes that the simulated devices received.

import { el, follow } from "/static/common.js";
import { useMoney } from "/static/money.js";
import { attendantsControls, buildDeck, drawCabinet } from "./cabinet.js";
import { drawConsole } from "./console.js";
import { buildFelt, dealersControls, drawFelt, keypad } from "./felt.js";
import { $, button, glow, group, range, rig, send, supervisorsKey } from "./widgets.js";

const cables = new Map();
const canvases = new Map();

function build() {
  const typed = Object.assign(el("input"), { placeholder: `any step, such as: ${rig.cabinet ? "stops 7 10 18 19 29" : "door open"}`, ariaLabel: "Step" });
  typed.onkeydown = (key) => {
    if (key.key !== "Enter") return;
    send({ step: typed.value });
    typed.value = "";
  };
  for (const name of Object.keys(rig.plugged)) {
    cables.set(name, button(name, () => `${rig.plugged[name] ? "unplug" : "plug"} ${name}`));
  }
  if (rig.cabinet) buildDeck();
  else buildFelt();
  $("controls").append(el(".groups", rig.cabinet ? attendantsControls() : dealersControls()), keypad());
  $("faults").append(cables.size ? group("Cables", [...cables.values()]) : "", group("Other", button("Cut the power", "power-cut"), typed));
}

function drawDots(name, columns, rows, colourAt, words, picture) {
  if (!canvases.has(name)) {
    canvases.set(name, Object.assign(el(`canvas.${name}`), { width: columns * 8, height: rows * 8, role: "img" }));
    canvases.get(name).style.width = `${columns * (name === "road" ? 0.5 : 0.3)}rem`;
    $("panels").append(el("figure", canvases.get(name), el("figcaption", name)));
  }
  const canvas = canvases.get(name);
  if (canvas.dataset.picture === picture) return;
  canvas.dataset.picture = picture;
  const pen = canvas.getContext("2d");
  canvas.ariaLabel = words;
  pen.clearRect(0, 0, canvas.width, canvas.height);
  for (const x of range(0, columns - 1)) {
    for (const y of range(0, rows - 1)) {
      pen.fillStyle = colourAt(x, y);
      pen.beginPath();
      pen.arc(8 * x + 4, 8 * y + 4, 3.4, 0, 2 * Math.PI);
      pen.fill();
    }
  }
}

function drawSteps() {
  const text = rig.steps.join("\n");
  if ($("steps").textContent !== text) Object.assign($("steps"), { textContent: text, scrollTop: 1e6 });
}

// The latest turn has the main link, and each earlier one its number.
function drawScriptLinks() {
  if ($("scripts").dataset.turns === String(rig.turns)) return;
  $("scripts").dataset.turns = rig.turns;
  const link = (turn, words) => Object.assign(el("a", words), { href: `/sim/script?turn=${turn}`, download: "" });
  const earlier = rig.turns.slice(0, -1).map((turn) => link(turn, `Turn ${turn}`));
  $("scripts").replaceChildren(...rig.turns.slice(-1).map((turn) => link(turn, "Save as a script")), ...earlier);
}

function draw(next) {
  for (const id of ["felt", "controls", "faults"]) $(id).disabled = next?.dealing !== "person";
  $("title").textContent = next ? `Simulator: ${next.table}` : "The demo is not running";
  if (!next) return;
  if (rig.token && rig.token !== next.token) return location.reload(); // another demo, perhaps of another game
  const first = !rig.token;
  Object.assign(rig, next);
  useMoney(rig.money);
  $("touch-link").hidden = !rig.has_touch_screen;
  document.body.classList.toggle("buzzing", rig.buzzing);
  $("take-over").textContent = { simulated: "Take over", "handing over": "Finishing the round…", person: "Hand back" }[rig.dealing];
  for (const [name, { dots, text }] of Object.entries(rig.panels)) {
    // `dots` is hex: a byte for each column, with a bit for each row.
    const isLit = (x, y) => (parseInt(dots.slice(2 * x, 2 * x + 2), 16) >> y) & 1;
    drawDots(name, dots.length / 2, 8, (x, y) => (isLit(x, y) ? "#ff5a28" : "#2a1a16"), text, dots);
  }
  if (rig.road.length) drawDots("road", rig.road[0].length, rig.road.length, (x, y) => glow(rig.road[y][x]), "road", String(rig.road));
  if (first) build();
  if (rig.cabinet) drawCabinet();
  else drawFelt();
  for (const [name, node] of cables) node.ariaPressed = !rig.plugged[name];
  supervisorsKey.ariaChecked = rig.key_turned;
  drawConsole();
  drawSteps();
  drawScriptLinks();
}

$("take-over").onclick = () => send({ "take-over": rig.dealing === "person" ? "no" : "yes" });
follow("/sim/events", draw);
