// Roulette's layout. Its grid has a line for each number and one for each edge between two, where the shared bets lie.

import { el, pocket } from "../common.js";
import { amount } from "../money.js";
import { begin, button, screen } from "./screen.js";

const EVEN_MONEY = ["low", "even", "red", "black", "odd", "high"];
const STREETS_ROW = 6;
const LAST_COLUMN = 26;

const columnOf = (number) => (number ? 2 * Math.ceil(number / 3) + 1 : 1);
const rowOf = (number) => 5 - 2 * ((number - 1) % 3);
const middle = (values) => (Math.min(...values) + Math.max(...values)) / 2;

// As CSS names an area: its row and its column, and then where each ends.
function areaOf(bet) {
  const [kind, detail] = bet.split(":");
  if (!detail) return `8 / ${3 + 4 * EVEN_MONEY.indexOf(bet)} / span 1 / span ${bet === "high" ? 3 : 4}`;
  const numbers = detail.split("-").map(Number);
  if (kind === "dozen") return `7 / ${8 * numbers[0] - 5} / span 1 / span ${numbers[0] === 3 ? 7 : 8}`;
  if (kind === "column") return `${rowOf(numbers[0])} / ${LAST_COLUMN}`;
  if (detail === "0") return "1 / 1 / span 5";
  const rows = numbers.filter(Boolean).map(rowOf);
  const isWholeStreet = new Set(rows).size === 3;
  return `${isWholeStreet ? STREETS_ROW : middle(rows)} / ${middle(numbers.map(columnOf))}`;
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
  const [kind, detail] = bet.split(":");
  const stakes = touch.spots.filter((spot) => spot.bet === bet);
  const isOpen = "stake" in touch.commands && (touch.takes_new_stakes || stakes.some((stake) => stake.command));
  const isEdge = ["split", "street", "corner", "six-line"].includes(kind);
  const colour = kind === "straight" ? pocket(Number(detail)) : ["red", "black"].includes(bet) ? bet : "";
  const title = bet.replace(":", " ");
  const words = isEdge ? "" : kind === "straight" ? detail : kind === "column" ? `col ${detail}` : title;
  const marks = [touch.winning.includes(bet) && "win", stakes.some((stake) => stake.state === "disturbed") && "disturbed"];
  const onTap = () => begin({ kind: "amount", command: "stake", title, seat: 0, bet, text: "", choosesSeat: true });
  const options = { isOff: !isOpen, isOn: entry?.bet === bet, name: title, command: isOpen && "stake" };
  const node = button(`.position.${isEdge ? "edge" : `${kind}.${colour}`}.${marks.filter(Boolean).join(".")}`, [words, stakes.length > 0 && chips(stakes)], onTap, options);
  node.style.gridArea = areaOf(bet);
  return node;
}

export const wheelLayout = () => el(".layout", Object.keys(screen.touch.bets).map(position));
