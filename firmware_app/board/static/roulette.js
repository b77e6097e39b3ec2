// Roulette's colours, and where each bet lies on the layout.

const RED = new Set([1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36]);
const EVEN_MONEY = ["low", "even", "red", "black", "odd", "high"]; // from the left

export const LAYOUT = { width: 14, height: 5 }; // in squares, with zero at the left

export function pocket(number) {
  if (number === 0) return "green";
  return RED.has(number) ? "red" : "black";
}

// Nothing, for a bet that is drawn on the bare cloth.
export function colourOfBet(bet) {
  const [kind, number] = bet.split(":");
  if (kind === "straight") return pocket(Number(number));
  return bet === "red" || bet === "black" ? bet : "";
}

const xOf = (number) => Math.ceil(number / 3);
const yOf = (number) => 2 - ((number - 1) % 3);
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

// Its top left corner and its size, in squares. A bet on a line between numbers is a point, and has no size.
export function placeOf(bet) {
  const [kind, detail] = bet.split(":");
  if (!detail) return { x: 1 + 2 * EVEN_MONEY.indexOf(bet), y: 4, width: 2, height: 1 };
  const numbers = detail.split("-").map(Number);
  const [first] = numbers;
  if (kind === "dozen") return { x: 4 * first - 3, y: 3, width: 4, height: 1 };
  if (kind === "column") return { x: 13, y: yOf(first), width: 1, height: 1 };
  if (kind === "straight") return first === 0 ? { x: 0, y: 0, width: 1, height: 3 } : { x: xOf(first), y: yOf(first), width: 1, height: 1 };
  const besideZero = numbers.filter((number) => number > 0);
  const isWholeStreets = besideZero.length % 3 === 0;
  return {
    x: first === 0 ? 1 : mean(besideZero.map(xOf)) + 0.5,
    y: isWholeStreets ? 3 : mean(besideZero.map(yOf)) + 0.5,
  };
}
