// Choosing a card, a roll or a number. Each is shown, and counts only once its button is tapped.

import { card, cardColour, cardName, die, el, rankOf, RANKS } from "../common.js";
import { pocket } from "../roulette.js";
import { give } from "./requests.js";
import { begin, button, cancelButton, screen, sendingButton } from "./screen.js";

const SUIT_NAMES = { S: "spades", H: "hearts", C: "clubs", D: "diamonds" };

export function cardGrid(chosen, onCard) {
  const cell = (code) => {
    const options = { isOn: code === chosen, name: `${rankOf(code)} of ${SUIT_NAMES[code[1]]}` };
    return button(`.pick.${cardColour(code)}`, cardName(code), () => onCard(code), options);
  };
  return el(".card-grid", Object.keys(SUIT_NAMES).flatMap((suit) => RANKS.map((rank) => cell(rank + suit))));
}

// `entry` is null while the picker is open because the table asks for it, and nothing is chosen yet.
function actions(entry, { shown, words, command, onEnter }) {
  const isAskedFor = screen.touch.picker === command;
  return el(
    ".actions",
    sendingButton(".go.tall", shown ? [el(".chosen", shown), "Enter"] : words, onEnter, { isOff: !shown, name: "Enter", command }),
    (entry || !isAskedFor) && cancelButton(isAskedFor ? "Clear" : "Cancel"),
  );
}

export function cardPicker(entry) {
  const chosen = entry?.card;
  const onEnter = () => give("card", { card: chosen });
  return [
    cardGrid(chosen, (code) => begin({ kind: "card", command: "card", card: code })),
    actions(entry, { shown: chosen && card(chosen), words: "Tap a card", command: "card", onEnter }),
  ];
}

export function dicePicker(entry) {
  const faces = entry?.faces ?? Array(screen.touch.dice_count).fill(0);
  const choose = (at, face) => begin({ kind: "dice", command: "dice", faces: faces.with(at, face) });
  const cell = (at, face) => button(".pick", die(face), () => choose(at, face), { isOn: faces[at] === face, name: `Die ${at + 1}: ${face}` });
  const onEnter = () => give(`dice ${faces.join(" ")}`);
  return [
    el(".dice-grid", faces.flatMap((_, at) => [1, 2, 3, 4, 5, 6].map((face) => cell(at, face)))),
    actions(entry, { shown: faces.every(Boolean) && faces.map(die), words: "Tap each die", command: "dice", onEnter }),
  ];
}

export function ballPicker(entry) {
  const chosen = entry?.number;
  const cell = (number) => {
    const choose = () => begin({ kind: "ball", command: "ball", number });
    return button(`.pocket.${pocket(number)}`, String(number), choose, { isOn: number === chosen, name: `Number ${number}` });
  };
  const shown = chosen !== undefined && el(`.ball.${pocket(chosen)}`, String(chosen));
  return [
    el(".ball-grid", Array.from({ length: 37 }, (_, number) => cell(number))),
    actions(entry, { shown, words: "Tap the number", command: "ball", onEnter: () => give(`ball ${chosen}`) }),
  ];
}
