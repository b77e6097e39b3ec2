// Entries that take several taps: an amount, a rated player, a yes, and a supervisor's approval.

import { el } from "../common.js";
import { amount } from "../money.js";
import { keyboard, numberPad } from "./keys.js";
import { proofForm } from "./proof.js";
import { give } from "./requests.js";
import { begin, button, cancelButton, change, screen, sendingButton } from "./screen.js";

const AMOUNT = /^\d{0,13}(\.\d{0,2})?$/;
const PLAYER_ID = /^[ -~]{0,64}$/;
const LONGEST_REASON = 200;
const REASONS = {
  void: ["Misdeal", "Card exposed", "Device fault", "Dispute upheld"],
  accept: ["Cards checked", "Payment stands", "Dispute settled"],
  "sign-off": ["Cards and player checked"],
  "take-back": ["Entered by mistake"],
  hold: ["A player disputes it"],
};
export const QUESTIONS = {
  "cut-card": "Has the cut card come out?",
  shuffle: "Is the shoe shuffled and loaded? The roads start afresh.",
};

export const labelOf = (command) => screen.touch.commands[command].label;
export const seatTitle = ({ name }) => (screen.touch.is_shared ? name : `Seat ${name}`);

function seatChooser(entry, noteOf) {
  const choice = (seat) => {
    const node = button(".seat-choice", [seatTitle(seat), el("small", noteOf(seat))], () => change({ seat: seat.seat }), { isOn: seat.seat === entry.seat, name: seatTitle(seat) });
    if (screen.touch.is_shared) node.style.borderLeft = `0.6rem solid ${seat.name}`;
    return node;
  };
  return el(".seat-chooser", screen.touch.seats.map(choice));
}

// A stake, insurance or a buy-in. A seat is chosen here unless the spot that was tapped has one.
export function amountForm(entry) {
  const { command, seat, bet, text } = entry;
  const spotAt = (number) => screen.touch.spots.find((spot) => spot.seat === number && spot.bet === bet);
  const send = (keyed) => {
    if (!seat || !keyed) return;
    const fields = { seat, bet, amount: keyed.replace(/\.$/, "") };
    if (spotAt(seat)?.needs_approval) beginApproval(command, fields);
    else give(command, fields);
  };
  const hasOne = command !== "buy-in" && spotAt(seat)?.amount;
  const mayGo = hasOne && (command === "insure" || screen.touch.takes_new_stakes || spotAt(seat).state === "disturbed");
  return [
    el(".subject", el("h2", entry.title), entry.choosesSeat && seatChooser(entry, (each) => amount(spotAt(each.seat)?.amount ?? ""))),
    numberPad({ text, accepts: (next) => AMOUNT.test(next), onText: (next) => change({ text: next }), onEnter: send }, { hasPoint: true }),
    el(
      ".actions",
      el(".echo", text || el("small", seat ? "Enter the amount" : "Tap whose it is")),
      sendingButton(".go", command === "insure" && hasOne ? "Add" : "Enter", () => send(text), { isOff: !seat || !Number(text) }),
      el(".pair", mayGo && sendingButton(".warn", "No bet", () => send("0")), cancelButton()),
    ),
  ];
}

export function playerForm(entry) {
  const { seat, text } = entry;
  const send = (player) => seat && give("player", { seat, player });
  const isRated = screen.touch.seats.find((each) => each.seat === seat)?.is_rated;
  const typing = { text, accepts: (next) => PLAYER_ID.test(next), onText: (next) => change({ text: next }), onEnter: (id) => id && send(id) };
  return [
    el(".subject.narrow", el("h2", "Rated player"), seatChooser(entry, (each) => (each.is_rated ? "rated" : ""))),
    keyboard(typing, { inCapitals: true }),
    el(
      ".actions",
      el(".echo", text || el("small", seat ? "Type the ID, or swipe the card" : "Tap the seat")),
      sendingButton(".go", "Sits down", () => send(text), { isOff: !seat || !text }),
      el(".pair", isRated && sendingButton(".warn", "Leaves", () => send("")), cancelButton()),
    ),
  ];
}

export function question({ command }) {
  return [el(".question", QUESTIONS[command]), el(".actions", sendingButton(".go.tall", "Yes", () => give(command)), cancelButton())];
}

export function beginApproval(command, fields = {}) {
  const { needs_reason } = screen.touch.commands[command];
  begin({ kind: needs_reason ? "reason" : "approval", command, fields, reason: "", name: "", secret: "" });
}

export function supervisorsMenu() {
  const commands = Object.keys(screen.touch.commands).filter((name) => screen.touch.commands[name].role === "supervisor");
  const choices = commands.map((command) => button(".large.supervisor", labelOf(command), () => beginApproval(command), { command }));
  return [el(".buttons", choices), el(".actions", cancelButton())];
}

function subject({ command, fields }) {
  const [award] = screen.touch.awards;
  if (command === "stake") return el("h2", `Change seat ${fields.seat}'s stake on ${fields.bet} to `, amount(fields.amount));
  if (command === "sign-off") return el("h2", `Sign off seat ${award.seat}'s jackpot of `, amount(award.amount));
  return el("h2", command.startsWith("shift") ? labelOf(command) : `${labelOf(command)}: round ${screen.state.round}`);
}

export function reasonForm(entry) {
  const choose = (reason) => reason.trim() && change({ kind: "approval", reason });
  const typing = { text: entry.reason, accepts: (next) => next.length <= LONGEST_REASON, onText: (reason) => change({ reason }), onEnter: choose };
  return [
    el(".subject.narrow", subject(entry), el(".reasons", REASONS[entry.command].map((reason) => button(".name", reason, () => choose(reason))))),
    keyboard(typing),
    el(
      ".actions",
      el(".echo.words", entry.reason || el("small", "Tap a reason, or type one")),
      button(".go", "Go on", () => choose(entry.reason), { isOff: !entry.reason.trim() }),
      cancelButton(),
    ),
  ];
}

export function approvalForm(entry) {
  const onProof = (approval) => give(entry.command, { ...entry.fields, approval, reason: entry.reason });
  const [names, pad, actions] = proofForm(entry, { roles: ["supervisor"], words: "Approve", onProof });
  actions.append(cancelButton());
  return [el(".subject", subject(entry), el("p", entry.reason || "A supervisor approves this."), names), pad, actions];
}
