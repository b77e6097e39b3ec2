// The board's words, in the one or two languages that the table sends. They only ever become text nodes.

import { el } from "./common.js";

let { languages } = await (await fetch("/words")).json();

// The last that were sent stay in use while the table is offline.
export function useWords(words) {
  ({ languages } = words);
}

const textIn = (language, key) => language[key] ?? key.slice(key.indexOf(".") + 1);

// Each blank, such as {seat}, takes a value, or a function of the language and of its place among them.
// Words and values are each isolated, so that right-to-left ones reorder nothing else.
function phrase(language, key, values = {}) {
  const place = languages.indexOf(language);
  const filled = (value) => el("bdi", typeof value === "function" ? value(language, place) : value);
  const wordsAndBlanks = textIn(language, key).split(/(\{\w+\})/); // every second one is a blank
  const parts = wordsAndBlanks.map((part, n) => {
    const name = part.slice(1, -1);
    return n % 2 && Object.hasOwn(values, name) ? filled(values[name]) : part;
  });
  return Object.assign(el(place ? "bdi.second" : "bdi.first", parts), { lang: language.language.replaceAll("_", "-") });
}

// A value for a blank, that is itself a word.
export const word = (key) => (language) => textIn(language, key);

// Where there is room for the main language alone.
export const mainText = (key) => textIn(languages[0], key);
export const mainPhrase = (key, values) => phrase(languages[0], key, values);

// A word that is the same in both languages is shown once. That happens when one lacks it, and falls back to English.
function phrases(key, values) {
  const [first, second] = languages;
  return [phrase(first, key, values), second && textIn(second, key) !== textIn(first, key) && phrase(second, key, values)];
}

export const label = (key, values) => el("span.label", phrases(key, values));

// Where both languages are on show, the styles hide the second one's number.
export const seatLabel = (seat) => label("seat", { seat: (_, place) => (place ? el("span.again", seat) : seat) });

// A mark has room for one language's sign. The one that is not English is chosen, if there is one.
export const mark = (name) => textIn(languages.find(({ language }) => language !== "en") ?? languages[0], `mark.${name}`);

export function offline() {
  const [first, second] = phrases("offline");
  return el(".offline", el("h1", first), second && el("h2", second), el("p", mainPhrase("reconnecting")));
}
