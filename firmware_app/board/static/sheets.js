// Fitting a sheet: a panel with a table of rows, such as a pay table. None of its text is smaller than the sheet's own.
// One that is too long to be legible takes turns: between its two languages if that is enough, or else between pages.

import { SMALLEST_PX, fit, spills, spillsAcross } from "./fit.js";

const LEGIBLE_REM = 1.7;
const A_LITTLE_SMALLER = 0.8;
const TURN_MS = 8000;
const LANGUAGES = ["first", "second"];

let turning;
let fitted = new Map(); // the sheets of the last drawing, by what each held and the room that it had

const pixels = (node) => parseFloat(getComputedStyle(node).fontSize);

export function fitSheets(sheets) {
  clearTimeout(turning);
  fitted = new Map([...sheets].map(fitOrReuse));
  const turns = [...fitted.values()].map(({ show }) => show).filter(Boolean);
  if (turns.length) takeTurns(turns);
}

// Fitting is slow and most redraws change no sheet, so one that is unchanged is used again.
function fitOrReuse(sheet) {
  const key = [innerWidth, innerHeight, pixels(sheet), sheet.offsetWidth, sheet.offsetHeight, sheet.outerHTML].join();
  const known = fitted.get(key);
  if (known) sheet.replaceWith(known.sheet);
  return [key, known ?? { sheet, show: fitSheet(sheet) }];
}

// By the clock, so that a new card does not send a sheet back to its first page.
function takeTurns(turns) {
  const now = Date.now();
  for (const show of turns) show(Math.floor(now / TURN_MS));
  turning = setTimeout(takeTurns, TURN_MS - (now % TURN_MS), turns);
}

// Returns a function that shows the sheet's nth turn, if it needs turns.
function fitSheet(sheet) {
  const legible = Math.max(SMALLEST_PX, LEGIBLE_REM * pixels(document.documentElement));
  const least = Math.min(1, legible / pixels(sheet));
  const fitsWith = (wrap, zoom) => {
    sheet.dataset.wrap = wrap;
    return fit(sheet, spills, zoom);
  };
  // Shrinking a little is better than wrapping, and wrapping is better than shrinking a lot.
  const large = Math.max(least, A_LITTLE_SMALLER);
  if (fitsWith("none", large) || fitsWith("phrases", large)) return null;
  if (fitsWith("none", least) || fitsWith("phrases", least) || fitsWith("words", least)) return null;
  sheet.style.minHeight = `${sheet.getBoundingClientRect().height}px`; // or its neighbours would move at each turn
  return inOneLanguage(sheet, least) ?? inPages(sheet, least);
}

function inOneLanguage(sheet, least) {
  const show = (turn) => (sheet.dataset.language = LANGUAGES[turn % LANGUAGES.length]);
  const spillsInEither = () => LANGUAGES.some((_, turn) => show(turn) && spills(sheet));
  if (sheet.querySelector(".second") && fit(sheet, spillsInEither, least)) return show;
  delete sheet.dataset.language;
  return null;
}

// A collapsed row keeps the columns' widths.
function inPages(sheet, least) {
  fit(sheet, spills, least);
  if (spillsAcross(sheet) && fit(sheet) && !spills(sheet)) return null; // an amount is never cut
  sheet.classList.add("paged");
  const pages = pagesOf(sheet);
  return (turn) => {
    const shown = turn % pages.length;
    pages.forEach((page, n) => page.forEach((row) => (row.style.visibility = n === shown ? "" : "collapse")));
    sheet.dataset.page = `${shown + 1} / ${pages.length}`;
  };
}

// The fewest pages that fit, each with about as many rows.
function pagesOf(sheet) {
  const rows = [...sheet.querySelectorAll("tr:not(.heading)")];
  const height = (some) => some.reduce((sum, row) => sum + row.getBoundingClientRect().height, 0);
  const room = height(rows) - (sheet.scrollHeight - sheet.clientHeight);
  for (let count = 1; ; count++) {
    const start = (page) => Math.floor((page * rows.length) / count);
    const pages = Array.from({ length: count }, (_, page) => rows.slice(start(page), start(page + 1)));
    if (count >= rows.length || pages.every((page) => height(page) <= room)) return pages;
  }
}
