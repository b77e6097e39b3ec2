// A table game's pay table. One that is too long to be legible is shown a page at a time.

import { el } from "./common.js";
import { fit, spills, spillsAcross } from "./fit.js";
import { amount } from "./money.js";
import { label, mainPhrase } from "./words.js";

const LEGIBLE_REM = 1.7;
const PAGE_MS = 8000;

let turning;

function odds(text) {
  if (text === "push") return mainPhrase("push");
  return text.startsWith("up to ") ? mainPhrase("up-to", { odds: text.slice("up to ".length) }) : text;
}

export function payTable(state) {
  const limits = ({ least, most }) => least && [el("span", amount(least), " –"), " ", amount(most)];
  const rows = state.pays.map((line) => el("tr.line", el("th", label(`bet.${line.bet}`)), el("td", odds(line.pays)), el("td.limits", limits(line))));
  if (state.differential) rows.push(el("tr.line", el("th", label("differential")), el("td"), el("td.limits", amount(state.differential))));
  return el(".panel.pays", el("table", el("tr.heading", ["bet", "pays", "limits"].map((key) => el("td", label(key)))), rows));
}

// `panel` is null on a page that has none.
export function fitPayTable(panel) {
  clearTimeout(turning);
  if (!panel) return;
  const pixels = (node) => parseFloat(getComputedStyle(node).fontSize);
  const least = Math.min(1, (LEGIBLE_REM * pixels(document.documentElement)) / pixels(panel));
  if (fit(panel, spills, least)) return;
  panel.classList.add("wrapped");
  if (fit(panel, spills, least)) return;
  if (spillsAcross(panel) && fit(panel) && !spills(panel)) return;
  panel.classList.add("paged");
  panel.style.minHeight = `${panel.getBoundingClientRect().height}px`; // or the felt would move as the pages turn
  turnPages(panel, pagesOf(panel));
}

// The fewest pages that fit, each with about as many rows.
function pagesOf(panel) {
  const rows = [...panel.querySelectorAll(".line")];
  const height = (some) => some.reduce((sum, row) => sum + row.getBoundingClientRect().height, 0);
  const room = height(rows) - (panel.scrollHeight - panel.clientHeight);
  for (let count = 1; ; count++) {
    const start = (page) => Math.floor((page * rows.length) / count);
    const pages = Array.from({ length: count }, (_, page) => rows.slice(start(page), start(page + 1)));
    if (count >= rows.length || pages.every((page) => height(page) <= room)) return pages;
  }
}

// By the clock, so that a new card does not send it back to its first page. A collapsed row keeps the columns' widths.
function turnPages(panel, pages) {
  const shown = Math.floor(Date.now() / PAGE_MS) % pages.length;
  pages.forEach((page, n) => page.forEach((row) => (row.style.visibility = n === shown ? "" : "collapse")));
  panel.dataset.page = `${shown + 1} / ${pages.length}`;
  turning = setTimeout(turnPages, PAGE_MS - (Date.now() % PAGE_MS), panel, pages);
}
