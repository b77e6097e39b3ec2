// The dealer's screen.

import { attendantsTask, cabinetPanels } from "./attendant.js";
import { card, el, follow, offline } from "./common.js";

const MARKS = { pay: "▲", take: "▼", return: "=", "sign off": "★", pending: "…", done: "✓" };
const ROWS_IN_ONE_COLUMN = 16;
const SMALLEST = 0.55; // below this the page scrolls instead

const row = (cell, selector, cells) => el(`tr.${selector}`, cells.map((content) => el(cell, content)));
const betName = (bet) => bet.replace(/^(six-line:\d+)-.*-/, "$1…").replace(":", " ");

// The prompt's pages, less those that a list here says better. Any other payment, such as an earlier jackpot, stays.
function instructions(state) {
  const listed = (page) =>
    /^(PAY|TAKE|PAID|TOOK) /.test(page) &&
    state.payments.some((bet) => (bet.stake === "?" && /\d:\d+$/.test(page)) || (page.split(" ")[1] === bet.seat.toUpperCase() && page.endsWith(` ${bet.amount}`)));
  const drawn = (page) => state.prompt[0] === "CHECK CARDS" && state.hands.some((hand) => page.startsWith(`${hand.name.toUpperCase()} `));
  const pages = state.prompt.filter((page) => !listed(page) && !drawn(page) && !page.startsWith("RESERVE"));
  const due = (...acts) => state.payments.some((bet) => acts.includes(bet.act));
  const settling = state.task === "pay" && !state.stopped && [due("take") && "TAKE", due("pay") && "PAY"].filter(Boolean).join(" AND ");
  if (settling) pages.splice(pages[0]?.startsWith("DISCARD") ? 1 : 0, 0, `${settling} AS LISTED`);
  return pages.length ? pages : ["NOTHING MORE TO PAY"];
}

// A long list goes on in a second column, if the screen is wide enough for one.
function list(name, heads, rows) {
  const half = rows.length > ROWS_IN_ONE_COLUMN && innerWidth > innerHeight ? Math.ceil(rows.length / 2) : rows.length;
  const parts = [rows.slice(0, half), rows.slice(half)].filter((part) => part.length);
  return parts.length > 0 && el(`.panel.list.${name}`, parts.map((part) => el("table", row("th", "", heads), part)));
}

function screen(state) {
  const [next, ...more] = state.cabinet ? attendantsTask(state) : instructions(state);
  const columns = state.payments.some((bet) => bet.commission) ? 6 : 5;
  const hands = state.hands.map((hand) => el(`.hand.${hand.in_turn ? "in-turn" : ""}`, el("span", `${hand.name} `, el("b", hand.total !== hand.cards[0] && hand.total)), el(".cards", hand.cards.map(card))));
  const payments = state.payments.map((bet) =>
    row("td", bet.act.replace(" ", "-"), [bet.seat, betName(bet.bet), bet.stake, `${MARKS[bet.act]} ${bet.act}`, bet.amount, bet.commission].slice(0, columns)),
  );
  const reserves = state.result ? [] : state.reserves.map((bet) => row("td", "", [bet.seat, bet.bet, bet.amount]));
  const alike = ({ code, remedy }) => state.alarms.filter((alarm) => alarm.code === code && alarm.remedy === remedy);
  const alarms = state.alarms
    .filter((alarm) => alike(alarm)[0] === alarm)
    .map((alarm) => el(".alarm", el("b", `⚠ ${alarm.code}`), alike(alarm).map(({ detail }) => el("span", detail)), el("p", alarm.remedy)));
  return [
    el("header", el("h1", state.name), el("span", `Round ${state.round}`)),
    el(".next.panel", el("strong", next), more.map((page) => el("span", page))),
    alarms.length > 0 && el(".alarms", alarms),
    el(
      ".work",
      state.cabinet && cabinetPanels(state.cabinet),
      hands.length > 0 && el(".hands.panel", hands),
      list("payments", ["Seat", "Bet", "Stake", "Do", "Amount", "Commission"].slice(0, columns), payments),
      list("reserves", ["Seat", "Bet", "Reserve"], reserves),
    ),
  ];
}

const main = document.querySelector("main");
let shown = null;

// A dealer has no hand free to scroll, so a full table is drawn smaller.
function draw(state) {
  shown = state;
  main.replaceChildren(...(state ? screen(state).filter(Boolean) : [offline()]));
  let scale = 1;
  do main.style.setProperty("--scale", scale);
  while ((main.scrollHeight > main.clientHeight || main.scrollWidth > main.clientWidth) && (scale -= 0.04) >= SMALLEST);
}

follow("/events", draw);
addEventListener("resize", () => draw(shown));
