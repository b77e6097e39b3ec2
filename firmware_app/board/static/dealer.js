// The dealer's screen.

import { card, el, follow, offline } from "./common.js";

const MARKS = { pay: "▲", take: "▼", return: "=", "sign off": "★", done: "✓" };
const row = (cell, selector, ...cells) => el(`tr.${selector}`, cells.map((content) => el(cell, content)));

function screen(sign) {
  const listed = sign.payments.length > 0;
  const pages = sign.prompt.filter((page) => !(listed && /^(PAY|TAKE|PAID|TOOK) /.test(page)) && !page.startsWith("RESERVE"));
  const [next, ...more] = sign.task === "pay" && !sign.void && !sign.stopped ? ["TAKE, THEN PAY", ...pages] : pages;
  const hands = sign.hands.map((hand) => el(`.hand.${hand.in_turn ? "in-turn" : ""}`, el("span", `${hand.name} `, el("b", hand.total)), el(".cards", hand.cards.map(card))));
  const payments = sign.payments.map((bet) => row("td", bet.act.replace(" ", "-"), bet.seat, bet.bet, bet.stake, `${MARKS[bet.act]} ${bet.act}`, bet.amount, bet.commission));
  const reserves = sign.reserves.map((bet) => row("td", "", bet.seat, bet.bet, bet.amount));
  const alarms = sign.alarms.map((alarm) => el(".alarm", el("b", `⚠ ${alarm.code}`), el("span", alarm.detail), el("p", alarm.remedy)));
  return [
    el("header", el("h1", sign.name), el("span", `Round ${sign.round}`)),
    el(".next.panel", el("strong", next), more.slice(0, 6).map((page) => el("span", page))),
    el("section", alarms, hands.length > 0 && el(".hands.panel", hands)),
    el(
      "section",
      listed && el(".panel.payments", el("table", row("th", "", "Seat", "Bet", "Stake", "Do", "Amount", "Commission"), payments)),
      !sign.result && reserves.length > 0 && el(".panel.reserves", el("table", row("th", "", "Seat", "Bet", "Reserve"), reserves)),
    ),
  ];
}

follow("/events", (sign) => document.querySelector("main").replaceChildren(...(sign ? screen(sign) : [offline()])));
