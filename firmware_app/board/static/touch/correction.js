// Putting the cards right: the deal is laid out in its order, and one card is put in, replaced or taken out.

import { card, el } from "../common.js";
import { cardGrid, cardName } from "./pickers.js";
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
    if (each.move) return el(".move", each.move);
    return choice(".step", [card(each.card), el("small", handOf(each.place))], step, false, `Step ${step}, ${handOf(each.place)}`);
  };
  return el(".in-order", steps.flatMap((each, at) => [gap(at + 1), shown(each, at + 1)]), gap(steps.length + 1));
}

export function correctionControls(entry) {
  const done = cancelButton("Done");
  if (!entry.step) {
    const how = "Tap the card that is wrong, or the + where a card is missing. Tap Done when all are right.";
    return [el(".question", how), el(".actions", done)];
  }
  const send = (how) => give("correct-card", { how, step: entry.step, card: entry.card ?? "" }, { ...entry, ...NOTHING_CHOSEN });
  const [how, verb] = entry.isGap ? ["insert", "Insert"] : ["replace", "Replace with"];
  return [
    cardGrid(entry.card, (code) => change({ card: code })),
    el(
      ".actions",
      sendingButton(".go", entry.card ? `${verb} ${cardName(entry.card)}` : "Tap the right card", () => send(how), { isOff: !entry.card }),
      !entry.isGap && sendingButton(".warn", "Remove this card", () => send("remove")),
      done,
    ),
  ];
}
