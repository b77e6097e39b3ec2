// The dealer's screen.

import { alarmBoxes, worded } from "./alarms.js";
import { attendantsTask, cabinetPanels } from "./attendant.js";
import { card, el, follow } from "./common.js";
import { spillsAcross } from "./fit.js";
import { amount, useMoney } from "./money.js";
import { followNotices } from "./notice.js";
import { offline, useWords } from "./words.js";

const MARKS = { pay: "▲", take: "▼", return: "=", "sign off": "★", pending: "…", done: "✓" };
const DUE = ["take", "pay", "return"];
const ROWS_IN_ONE_COLUMN = 16;
const SCALE_STEP = 0.04;
const SMALLEST = 0.55; // below this a long page scrolls instead
const NARROWEST = 0.25; // but an amount is never left off the side

const row = (cell, selector, cells) => el(`tr.${selector}`, cells.map((content) => el(cell, content)));
const betName = ({ labels }, bet) => el("bdi", Object.hasOwn(labels, bet) ? labels[bet] : bet.replace(/^(six-line:\d+)-.*-/, "$1…").replace(":", " "));

// The prompt's pages, less those that a list here says better.
function instructions(state) {
  const drawn = (page) => state.prompt[0] === "CHECK CARDS" && state.hands.some((hand) => page.startsWith(`${hand.name.toUpperCase()} `));
  const pages = state.prompt.filter((page) => !state.listed.includes(page) && !drawn(page) && !page.startsWith("RESERVE"));
  const due = (act) => state.payments.some((line) => line.act === act);
  const isWrong = state.payments.some((line) => line.wrong);
  const settling = isWrong ? "PUT IT RIGHT" : [due("take") && "TAKE", due("pay") && "PAY"].filter(Boolean).join(" AND ");
  if (settling && state.task === "pay" && !state.stopped) pages.splice(pages[0]?.startsWith("DISCARD") ? 1 : 0, 0, `${settling} AS LISTED`);
  return pages.length ? pages : ["NOTHING MORE TO PAY"];
}

function whatIsPaid(state, line) {
  if (line.why === "total") return line.verb === "pay" ? "total" : "all losers";
  return line.hand ? `hand ${line.hand}` : betName(state, line.bet);
}

function whatToDo(line) {
  if (line.wrong) return "⚠ wrong";
  if (line.why === "total" && line.act === "pay") return ""; // a total is not paid beside its own lines
  return `${MARKS[line.act]} ${DUE.includes(line.act) ? line.verb : line.act}`;
}

function paymentList(state, lines) {
  const columns = lines.some((line) => line.commission) ? 7 : 6;
  const rows = lines.map((line) => {
    const isTotal = line.why === "total";
    const kind = `${line.wrong ? "wrong" : line.act.replace(" ", "-")}${isTotal ? ".total" : ""}`;
    const why = worded(state, line.wrong) || (isTotal ? "" : line.why);
    const cells = [line.seat, whatIsPaid(state, line), amount(line.stake), whatToDo(line), amount(line.amount), why, amount(line.commission)];
    return row("td", kind, cells.slice(0, columns));
  });
  return list("payments", ["Seat", "Bet", "Stake", "Do", "Amount", "Why", "Commission"].slice(0, columns), rows);
}

// A long list goes on in a second column, if the screen is wide enough for one.
function list(name, heads, rows) {
  const half = rows.length > ROWS_IN_ONE_COLUMN && innerWidth > innerHeight ? Math.ceil(rows.length / 2) : rows.length;
  const parts = [rows.slice(0, half), rows.slice(half)].filter((part) => part.length);
  return parts.length > 0 && el(`.panel.list.${name}`, parts.map((part) => el("table", row("th", "", heads), part)));
}

function handRow(hand) {
  const total = hand.total !== hand.cards[0] && hand.total; // at Dragon Tiger it would only repeat the card
  return el(`.hand.${hand.in_turn ? "in-turn" : ""}`, el("span", `${hand.name} `, el("b", total)), el(".cards", hand.cards.map(card)));
}

function screen(state) {
  const [next, ...more] = state.cabinet ? attendantsTask(state) : instructions(state);
  const hands = state.hands.map(handRow);
  const reserves = state.result ? [] : state.reserves.map((bet) => row("td", "", [bet.seat, bet.bet, amount(bet.amount)]));
  const alarms = alarmBoxes(state);
  return [
    el("header", el("h1", state.name), el("span", `Round ${state.round}`)),
    el(".next.panel", el("strong", worded(state, next)), more.map((page) => el("span", worded(state, page))), state.reminders.map((words) => el("span.reminder", words))),
    alarms.length > 0 && el(".alarms", alarms),
    el(
      ".work",
      state.cabinet && cabinetPanels(state.cabinet),
      hands.length > 0 && el(".hands.panel", hands),
      paymentList(state, state.payments),
      state.last_payments.length > 0 && el(".last-round", el("h2", `Round ${state.round - 1}, which is over`), paymentList(state, state.last_payments)),
      list("reserves", ["Seat", "Bet", "Reserve"], reserves),
    ),
  ];
}

const main = document.querySelector("main");
let shown = null;

// A dealer has no hand free to scroll, so a full table is drawn smaller.
function draw(state) {
  shown = state;
  followNotices(state);
  if (state) {
    useWords(state.words);
    useMoney(state.money);
  }
  main.replaceChildren(...(state ? screen(state).filter(Boolean) : [offline()]));
  main.style.setProperty("--scale", 1);
  for (let scale = 1 - SCALE_STEP; scale >= NARROWEST; scale -= SCALE_STEP) {
    const isTooTall = scale >= SMALLEST && main.scrollHeight > main.clientHeight;
    if (!isTooTall && !spillsAcross(main)) break;
    main.style.setProperty("--scale", scale);
  }
}

follow("/events", draw);
addEventListener("resize", () => draw(shown));
