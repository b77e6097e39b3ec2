// The controls under the felt. Each command that the table allows is here once, but for stakes, which are on the felt.

import { el } from "../common.js";
import { correctionControls, NOTHING_CHOSEN } from "./correction.js";
import { amountForm, approvalForm, beginApproval, labelOf, playerForm, question, QUESTIONS, reasonForm, supervisorsMenu } from "./forms.js";
import { ballPicker, cardPicker, dicePicker } from "./pickers.js";
import { give, signOut } from "./requests.js";
import { begin, button, cancelButton, hasLastList, screen, sendingButton } from "./screen.js";

const ON_THE_FELT = ["stake", "insure"];
const PICKERS = { card: cardPicker, dice: dicePicker, ball: ballPicker };
const FORMS = {
  ...PICKERS,
  amount: amountForm,
  player: playerForm,
  question,
  correction: correctionControls,
  "last-list": () => [el(".space"), el(".actions", cancelButton("Done"))],
  supervisor: supervisorsMenu,
  reason: reasonForm,
  approval: approvalForm,
};

// The entry that a command's button begins. A command that has none is sent at once.
function entryFor(command) {
  if (command in PICKERS) return { kind: command };
  if (command in QUESTIONS) return { kind: "question" };
  if (command === "correct-card") return { kind: "correction", ...NOTHING_CHOSEN };
  if (command === "player") return { kind: "player", seat: 0, text: "" };
  if (command === "buy-in") return { kind: "amount", title: "Buy-in", seat: 0, bet: "", text: "", choosesSeat: true };
  return null;
}

function commandButton(selector, command) {
  const label = labelOf(command);
  if (screen.touch.commands[command].role === "supervisor") {
    return button(`${selector}.supervisor`, label, () => beginApproval(command), { command });
  }
  const entry = entryFor(command);
  const onTap = entry ? () => begin({ ...entry, command }) : () => give(command);
  return sendingButton(`${selector}.${label === "Wrong" ? "warn" : ""}`, label, onTap, { command });
}

export function dock() {
  const { entry, touch } = screen;
  const large = touch.buttons.map((command) => commandButton(".large", command));
  if (touch.picker && (!entry || entry.kind === touch.picker)) {
    return el(".dock.full", PICKERS[touch.picker](entry), large.length > 0 && el(".buttons.beside", large));
  }
  return entry ? el(".dock.full", FORMS[entry.kind](entry)) : el(".dock", el(".buttons", large));
}

export function tools() {
  const { commands, buttons, picker, dealer } = screen.touch;
  const shownElsewhere = [...buttons, picker, ...ON_THE_FELT];
  const withRole = (role) => Object.keys(commands).filter((name) => commands[name].role === role);
  const others = withRole("dealer").filter((name) => !shownElsewhere.includes(name));
  return el(
    "nav.tools",
    others.map((command) => commandButton(".tool", command)),
    hasLastList() && button(".tool", "Last list", () => begin({ kind: "last-list" })),
    el(".space"),
    withRole("supervisor").length > 0 && button(".tool.supervisor", "Supervisor", () => begin({ kind: "supervisor" })),
    sendingButton(".tool.plain", `Sign out ${dealer.name}`, signOut),
  );
}
