// Putting the cards right: the deal is laid out in its order, and one step of it is put in, replaced or taken out.

import { card, cardName, el } from "../common.js";
import { cardGrid } from "./pickers.js";
import { give } from "./requests.js";
import { button, cancelButton, change, screen, sendingButton } from "./screen.js";

export const NOTHING_CHOSEN = { step: 0, isGap: false, card: null };

const handOf = (place) => (place ? place.replace(/(-card)?-\d+$/, "").replace("-", " ") : "extra");

export function dealInOrder(entry) {
  const { steps } = screen.touch;
  const choice = (selector, content, step, isGap, name) => {
    const isOn = entry.step === step && entry.isGap === isGap;
    return button(selector, content, () => change({ step, isGap, card: null }), { isOn, name });
  };
  const gap = (step) => choice(".gap", "+", step, true, step > steps.length ? "Missed card at the end" : `Missed card before step ${step}`);
  const shown = (each, step) => {
    if (each.move) return choice(".step.move", each.move, step, false, `Step ${step}, ${each.move}`);
    return choice(".step", [card(each.card), el("small", handOf(each.place))], step, false, `Step ${step}, ${handOf(each.place)}`);
  };
  return el(".in-order", steps.flatMap((each, at) => [gap(at + 1), shown(each, at + 1)]), gap(steps.length + 1));
}

export function correctionControls(entry) {
  const { moves_to_insert, steps } = screen.touch;
  const done = cancelButton("Done");
  if (!entry.step) {
    const how = "Tap the card that is wrong, or the + where a card is missing. Tap Done when all are right.";
    const also = " A decision is put right in the same way. One that no longer fits its hand is dropped.";
    return [el(".question", how, moves_to_insert.length > 0 && also), el(".actions", done)];
  }
  const send = (how, what = {}) => give("correct-card", { how, step: entry.step, ...what }, { ...entry, ...NOTHING_CHOSEN });
  const move = !entry.isGap && steps[entry.step - 1].move;
  if (move) {
    const remove = sendingButton(".warn", `Remove ${move}`, () => send("remove"));
    return [el(".question", "If it was wrong, remove it. Then enter the right one."), el(".actions", remove, done)];
  }
  const decision = (name) => sendingButton(".large", `Insert ${name}`, () => send("insert", { move: name }));
  const [how, verb] = entry.isGap ? ["insert", "Insert"] : ["replace", "Replace with"];
  return [
    cardGrid(entry.card, (code) => change({ card: code })),
    el(
      ".actions",
      sendingButton(".go", entry.card ? `${verb} ${cardName(entry.card)}` : "Tap the right card", () => send(how, { card: entry.card }), { isOff: !entry.card }),
      !entry.isGap && sendingButton(".warn", "Remove this card", () => send("remove")),
      done,
    ),
    entry.isGap && moves_to_insert.length > 0 && el(".buttons.beside", moves_to_insert.map(decision)),
  ];
}
