// Roulette's layout. Its grid has a line for each number and one for each edge between two, where the shared bets lie.

import { el } from "../common.js";
import { amount } from "../money.js";
import { colourOfBet, placeOf } from "../roulette.js";
import { begin, button, screen } from "./screen.js";

const LAST_ROW = 8;
const LAST_COLUMN = 26;

// As CSS names an area: its row and its column, and then where each ends.
function areaOf({ x, y, width, height }) {
  if (!width) return `${2 * y} / ${2 * x}`;
  const row = Math.min(2 * y + 1, LAST_ROW);
  const column = Math.min(2 * x + 1, LAST_COLUMN);
  const endColumn = width > 1 ? Math.min(column + 2 * width, LAST_COLUMN) : column + 1;
  return `${row} / ${column} / ${row + 2 * height - 1} / ${endColumn}`;
}

function wordsOn(bet) {
  const [kind, detail] = bet.split(":");
  if (kind === "straight") return detail;
  return kind === "column" ? `col ${detail}` : bet.replace(":", " ");
}

function chips(stakes) {
  const colourOf = ({ seat }) => screen.touch.seats.find((each) => each.seat === seat)?.name ?? "gray";
  const dots = stakes.map((stake) => {
    const dot = el("i");
    dot.style.background = colourOf(stake);
    return dot;
  });
  return el(".chips", stakes.length === 1 && el("b", amount(stakes[0].amount)), el("span", dots));
}

function position(bet) {
  const { entry, touch } = screen;
  const place = placeOf(bet);
  const stakes = touch.spots.filter((spot) => spot.bet === bet);
  const isOpen = "stake" in touch.commands && (touch.takes_new_stakes || stakes.some((stake) => stake.command));
  const title = bet.replace(":", " ");
  const kind = place.width ? `${bet.split(":")[0]}.${colourOfBet(bet)}` : "edge";
  const content = [place.width && wordsOn(bet), stakes.length > 0 && chips(stakes)];
  const marks = [touch.winning.includes(bet) && "win", stakes.some((stake) => stake.state === "disturbed") && "disturbed"];
  const onTap = () => begin({ kind: "amount", command: "stake", title, seat: 0, bet, text: "", choosesSeat: true });
  const options = { isOff: !isOpen, isOn: entry?.bet === bet, name: title, command: isOpen && "stake" };
  const node = button(`.position.${kind}.${marks.filter(Boolean).join(".")}`, content, onTap, options);
  node.style.gridArea = areaOf(place);
  return node;
}

export const wheelLayout = () => el(".layout", Object.keys(screen.touch.bets).map(position));
