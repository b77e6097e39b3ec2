// A table's jackpot: its meters, who has won, and what can be won.

import { cardColour, cardName, el } from "./common.js";
import { amount, meterLevel } from "./money.js";
import { noteRow, sheet, wideRow } from "./pay_table.js";
import { label, mainPhrase, seatLabel, word } from "./words.js";

function meters(state) {
  const meter = ([name, level]) => el(".meter", label(`meter.${name}`), el("b", state.floor_lost && "≈ ", meterLevel(level)));
  return el(".meters.panel", Object.entries(state.meters).map(meter), state.floor_lost && el(".meter-note", label("estimates")));
}

function winner(state, hit) {
  const meterName = hit.meter && Object.keys(state.meters).length > 1 && label("named-jackpot", { meter: word(`meter.${hit.meter}`) });
  return el(".who", seatLabel(hit.seat), earlierRound(state, hit) || meterName);
}

const earlierRound = (state, hit) => hit.round !== state.round && el("span", mainPhrase("round", { number: hit.round }));

function hits(state, bet) {
  const all = [...state.hits, ...state.pending];
  const ofAMeter = all.some((hit) => hit.meter);
  const title = ofAMeter ? label("jackpot-hit") : label("prize-won", { bet: word(`bet.${bet}`) });
  const pending = (hit) => wideRow("hit", 2, el(".who", label("jackpot-pending", { seat: hit.seat }), earlierRound(state, hit)));
  const won = (hit) => {
    if (all.length === 1 && hit.round === state.round) return wideRow("alone", 2, winner(state, hit), amount(hit.amount));
    return el("tr.hit", el("th", winner(state, hit)), el("td", amount(hit.amount)));
  };
  return sheet(`hits.${ofAMeter ? "of-a-meter" : ""}`, wideRow("heading", 2, title), state.pending.map(pending), state.hits.map(won));
}

// With one stake, a whole meter goes by its name.
const isPercentage = (win, stakes) => win.meter && (win.percent !== "100" || stakes.length > 1);

function printedCards(printed) {
  const face = (code) => el(`b.${cardColour(code)}`, cardName(code));
  const seats = printed.map(({ seat, cards }) => el(".printed-seat", el("span", seat), el(".faces", cards.map(face))));
  return [label("printed"), el(".printed-seats", seats)];
}

function headings(bet, stakes) {
  const name = label(`bet.${bet}`);
  if (stakes.length === 1) return el("tr.heading", el("td", name), el("td", el(".stake", label("stake"), amount(stakes[0]))));
  return [wideRow("heading", stakes.length + 1, name), el("tr.heading", el("th", label("stake")), stakes.map((each) => el("td", amount(each))))];
}

function prizes({ bet, stakes, prizes: lines, printed, notes }) {
  const columns = stakes.length + 1;
  const figure = (win) => {
    if (isPercentage(win, stakes)) return `${win.percent}%`;
    return win.meter ? label(`meter.${win.meter}`) : amount(win.amount);
  };
  const row = (line) => el("tr.prize", el("th", label(`prize.${line.for}`)), line.wins.map((win) => el("td", figure(win))));
  const hasPercentage = lines.some((line) => line.wins.some((win) => isPercentage(win, stakes)));
  return sheet(
    "prizes",
    headings(bet, stakes),
    lines.map(row),
    hasPercentage && noteRow({ name: "percent" }, columns),
    notes.map((note) => noteRow(note, columns)),
    printed.length > 0 && wideRow("printed", columns, printedCards(printed)),
  );
}

// While this round's winners are on show, they have the room of the list of prizes.
export function jackpotColumn(state) {
  const [jackpot] = state.jackpots;
  if (!jackpot) return null;
  const all = [...state.hits, ...state.pending];
  const wonNow = all.some((hit) => hit.round === state.round);
  return el("section.jackpot", meters(state), all.length > 0 && hits(state, jackpot.bet), !wonNow && prizes(jackpot));
}
