// The dealer's screen at a slot cabinet, for its attendant.

import { el } from "./common.js";
import { amount } from "./money.js";

const CHECK_TICKET = "CHECK TICKET FIRST";

const row = (cell, ...cells) => el("tr", cells.map((content) => el(cell, content)));

export function attendantsTask(state) {
  const { hand_pays, lock_ups } = state.cabinet;
  if (state.stopped) return state.prompt;
  const isTicketInDoubt = state.prompt.includes(CHECK_TICKET); // its hand pay may never be due
  const paying = isTicketInDoubt ? [CHECK_TICKET] : hand_pays.slice(0, 1).map((owed) => ["HAND PAY ", amount(owed.amount)]);
  const tasks = [...paying, ...lock_ups.map((reason) => reason.toUpperCase()).filter((reason) => reason !== "HAND PAY")];
  return tasks.length ? tasks : ["NO CALL", ...state.prompt];
}

export function cabinetPanels(cabinet) {
  const lit = new Set(cabinet.wins.flatMap((win) => win.cells.map(String)));
  const cell = (symbol, reel, at) => (lit.has(`${reel},${at}`) ? el("td.lit", `▲ ${symbol}`) : el("td", symbol));
  const rows = cabinet.window[0].map((_, at) => el("tr", cabinet.window.map((column, reel) => cell(column[at], reel, at))));
  const figures = { Credit: amount(cabinet.credit), Lines: cabinet.lines, "Bet a line": amount(cabinet.line_bet), Bet: amount(cabinet.bet), Win: amount(cabinet.win), "Free spins": cabinet.free_spins };
  const wins = cabinet.wins.map((win) => row("td", win.line || "any", `${win.count} × ${win.symbol}`, amount(win.amount)));
  const played = cabinet.played_bet;
  const lastStop = played ? [`The last stop, of ${played.lines} ${played.lines === 1 ? "line" : "lines"} at `, amount(played.line_bet)] : "The last stop";
  return [
    el(".panel.list.figures", el("table", row("th", cabinet.title, ""), Object.entries(figures).map((figure) => row("td", ...figure)))),
    el(
      ".panel.last-game",
      el("p", cabinet.stops ? lastStop : cabinet.spinning ? "The reels have yet to stop" : "No game to show"),
      cabinet.stops > 0 && el("table.window", rows),
      wins.length > 0 && el("table.figures", row("th", "Line", "Symbols", "Win"), wins),
    ),
  ];
}
