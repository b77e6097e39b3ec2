// A slot cabinet's deck of buttons, its validator and printer, and what its attendant can do.

import { el } from "/static/common.js";
import { amountText } from "/static/money.js";
import { $, button, buttonsOf, drawLight, group, menu, rig, supervisorsKey } from "./widgets.js";

const lamps = new Map();
const tickets = el(".tickets");
const door = button("Door", () => `door ${rig.cabinet.door_open ? "shut" : "open"}`);

// Most steps wait for the reels to stop. So a press while they turn is sent as a bare press if it can stop auto play,
// and is otherwise dropped, as the cabinet would drop it.
function stepFor(name, usualStep) {
  if (!rig.cabinet.in_play) return usualStep;
  return name === "auto-play" || name === "cash-out" ? `button ${name}` : "";
}

function deckButton(name, step) {
  const node = button("", () => stepFor(name, step));
  node.append(el("i"), name.replace("-", " "));
  Object.assign(node, { className: `deck-button ${name}`, ariaLabel: name });
  lamps.set(name, node);
  return node;
}

export function buildDeck() {
  const topLight = el(".spot.top-light", el("i"), "top light");
  lamps.set("1:spin", topLight);
  const choosing = ["game", "lines", "line-bet"].map((name) => deckButton(name, `button ${name}`));
  const playing = ["auto-play", "max-bet", "spin", "handle"].map((name) => deckButton(name, name));
  $("panels").append(topLight);
  $("felt").before(document.querySelector("iframe"));
  $("felt").className = "deck";
  $("felt").append(deckButton("cash-out", "cash-out"), ...choosing, ...playing);
  $("watch").prepend(el("section", el("h2", "Tickets from the printer ", el("small", "click one to put it in")), tickets));
}

export function attendantsControls() {
  const fault = menu("Fault", rig.cabinet.faults);
  return [
    group("Bills", rig.cabinet.bills.map((worth) => button(`Bill ${amountText(String(worth))}`, `bill ${worth}`))),
    group("Faults", fault, button("Fail", () => `fail ${fault.value}`), buttonsOf("faults")),
    group("Staff", "door" in rig.plugged && door, buttonsOf("pit"), rig.key_turned !== null && supervisorsKey),
  ];
}

function ticketButton({ lines, number }) {
  const node = button("", number && `ticket ${number}`); // a test ticket has none
  node.append(...lines.map((line) => el("span", line)), el("b", number));
  return node;
}

export function drawCabinet() {
  for (const [name, node] of lamps) drawLight(node, name);
  door.textContent = rig.cabinet.door_open ? "Shut the door" : "Open the door";
  const printed = JSON.stringify(rig.cabinet.tickets);
  if (tickets.dataset.printed === printed) return;
  tickets.dataset.printed = printed;
  tickets.replaceChildren(...rig.cabinet.tickets.map(ticketButton));
}
