// A slot cabinet's deck of buttons, its validator and printer, and what its attendant can do.

import { el } from "/static/common.js";
import { amountText } from "/static/money.js";
import { $, button, drawLight, group, menu, rig } from "./widgets.js";

const lamps = new Map();
const tickets = el(".tickets");
const door = button("Door", () => `door ${rig.cabinet.door_open ? "shut" : "open"}`);

// A step waits for its turn, so a press while the reels turn is dropped here, as the cabinet would drop it.
function deckButton(name, step) {
  const node = button("", () => (name === "auto-play" || !rig.cabinet.in_play) && step);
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
  document.querySelector("aside").prepend($("controls"), el("h2", "Tickets from the printer ", el("small", "click one to put it in")), tickets);
}

export function attendantsControls() {
  const fault = menu("Fault", rig.cabinet.faults);
  return [
    group("Bills", rig.cabinet.bills.map((worth) => button(`Bill ${amountText(String(worth))}`, `bill ${worth}`))),
    group("Faults", fault, button("Fail", () => `fail ${fault.value}`), button("Mend validator"), button("Mend printer"), rig.plugged.door !== undefined && door, button("Sign-off")),
  ];
}

export function drawCabinet() {
  for (const [name, node] of lamps) drawLight(node, name);
  door.textContent = rig.cabinet.door_open ? "Shut the door" : "Open the door";
  const printed = JSON.stringify(rig.cabinet.tickets);
  if (tickets.dataset.printed === printed) return;
  tickets.dataset.printed = printed;
  const ticketButton = (lines, newer) => {
    const node = button("", `ticket last${newer ? ` ${newer + 1}` : ""}`);
    node.append(...lines.map((line) => el("span", line)));
    return node;
  };
  tickets.replaceChildren(...rig.cabinet.tickets.map(ticketButton));
}
