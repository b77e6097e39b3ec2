// The dealer's touch screen. The table says what to do next and which commands it allows, and this page draws that.

import { alarmBoxes } from "../alarms.js";
import { el, follow } from "../common.js";
import { fit, spills } from "../fit.js";
import { useMoney } from "../money.js";
import { followNotices } from "../notice.js";
import { offline, useWords } from "../words.js";
import { dealInOrder, NOTHING_CHOSEN } from "./correction.js";
import { dock, tools } from "./dock.js";
import { felt, lastList } from "./felt.js";
import { proofForm } from "./proof.js";
import { isSignedIn, signInWith } from "./requests.js";
import { begin, hasLastList, screen } from "./screen.js";

const LONGEST_PRESS_MS = 1500;
const CLICK_MS = 100; // from the finger leaving the screen
const NO_CONTROLS = "This table takes no commands from a screen. Set screen.controls in its table file, and restart it.";
// What these hold is drawn smaller if it must be. The inner ones come first.
const FITTED = [".spot, .echo, .line", ".seat, .words, .tools, .subject, .alarms", ".cloth"];

const main = document.querySelector("main");
const signingIn = { name: "", secret: "" };
let latest = null;
let press = null; // a timer, while a finger is down

function title(heading, hint) {
  const { name, round } = screen.state;
  return el("header.guide", el(".words", el("h2", heading), el("p", hint)), el(".table", el("h1", name), el("p", `Round ${round}`)));
}

function signInPage() {
  const form = proofForm(signingIn, { roles: ["dealer", "supervisor"], words: "Sign in", onProof: signInWith });
  return [title("Sign in", "Each round counts for the dealer who is signed in."), el(".dock.full.sign-in", form)];
}

function dealingPage() {
  const { entry, state, touch } = screen;
  const alarms = alarmBoxes(state);
  const page = (header, cloth) => [header, el(".middle", el(".cloth", cloth), alarms.length > 0 && el("aside.alarms", alarms)), dock(), tools()];
  if (entry?.kind === "last-list") {
    return page(title(`Round ${screen.lastList.round}, which is over`, "Its list, as it last stood. Do not take or pay anything twice."), lastList());
  }
  return page(title(touch.heading, touch.hint), entry?.kind === "correction" ? dealInOrder(entry) : felt());
}

// An entry must not outlive what it was about.
function reviewEntry(momentBefore) {
  const { entry, state, touch } = screen;
  if (!entry) return;
  const isAllowed = entry.kind === "last-list" ? hasLastList() : !entry.command || entry.command in touch.commands;
  const hasMoved = touch.moment !== momentBefore;
  if (!isAllowed || entry.round !== state.round || !isSignedIn()) screen.entry = null;
  else if (hasMoved && entry.kind === "correction") Object.assign(entry, NOTHING_CHOSEN);
  else if (hasMoved && ["card", "dice", "ball"].includes(entry.kind)) screen.entry = null;
}

// Nothing changes under a finger, so a tap acts on what the dealer saw, and the table refuses it if that is out of date.
function draw() {
  if (press) return;
  const momentBefore = screen.touch?.moment;
  Object.assign(screen, { state: latest, touch: latest?.touch, onKey: null });
  if (!screen.touch) {
    main.replaceChildren(latest ? el(".offline", el("h1", NO_CONTROLS)) : offline());
    return;
  }
  useWords(latest.words);
  useMoney(latest.money);
  reviewEntry(momentBefore);
  if (isSignedIn()) signingIn.name = "";
  main.replaceChildren(...(isSignedIn() ? dealingPage() : signInPage()));
  const seats = main.querySelector(".seats");
  seats?.classList.toggle("tight", [...seats.children].some(spills));
  for (const boxes of FITTED) main.querySelectorAll(boxes).forEach((box) => spills(box) && fit(box, spills));
}

function endPress() {
  clearTimeout(press);
  press = null;
  draw();
}

addEventListener("pointerdown", () => {
  clearTimeout(press);
  press = setTimeout(endPress, LONGEST_PRESS_MS);
});
// A click comes after its button's own handler. A touch that was no tap ends with no click.
addEventListener("click", endPress);
addEventListener("pointercancel", endPress);
addEventListener("pointerup", () => {
  clearTimeout(press);
  press = setTimeout(endPress, CLICK_MS);
});
addEventListener("keydown", (event) => {
  const isTyping = event.key.length === 1 || ["Enter", "Backspace"].includes(event.key);
  if (event.key === "Escape" && screen.entry) begin(null);
  else if (screen.onKey && isTyping && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    screen.onKey(event.key);
  }
});
addEventListener("contextmenu", (event) => event.preventDefault()); // a long press is only a slow tap
addEventListener("resize", draw);

screen.redraw = draw;
follow("/events", (state) => {
  latest = state;
  // A list may change while the page is offline, or when its round is reopened.
  if (state?.task === "pay") screen.lastList = { round: state.round, lines: state.payments };
  else if (state?.task !== "bets") screen.lastList = null;
  followNotices(state);
  draw();
});
