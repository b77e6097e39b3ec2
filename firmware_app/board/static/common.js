// What every page shares. Text only ever becomes a text node, so nothing that a user typed can be markup.

const SILENCE_MS = 4000; // the table speaks every second

export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag || "div");
  node.classList.add(...classes.filter(Boolean));
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

export function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat().filter(Boolean));
  return node;
}

// Calls `draw` with each new message, and with null when there is none to trust.
export function follow(path, draw) {
  let source, silence, last;
  const show = (data) => {
    if (data !== last) draw(JSON.parse((last = data)));
  };
  const listen = () => {
    source?.close();
    source = new EventSource(path);
    source.onmessage = (message) => (wait(), show(message.data));
    source.onerror = () => show("null");
    wait();
  };
  const wait = () => {
    clearTimeout(silence);
    silence = setTimeout(() => (show("null"), listen()), SILENCE_MS);
  };
  show("null");
  listen();
}

export const SUITS = { S: "♠", H: "♥", C: "♣", D: "♦" };

export const rankOf = (code) => code[0].replace("T", "10");
export const cardName = (code) => rankOf(code) + SUITS[code[1]];
export const cardColour = (code) => ("HD".includes(code[1]) ? "red" : "black");

export function card(code) {
  if (!code) return el(".card.back");
  const face = el(`.card.${cardColour(code)}`);
  face.append(el("b", rankOf(code)), el("i", SUITS[code[1]]));
  return face;
}

const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };
export const die = (face) => svg("svg", { viewBox: "0 0 10 10", class: "die" }, PIPS[face].map((at) => svg("circle", { cx: 2.5 + 2.5 * (at % 3), cy: 2.5 + 2.5 * Math.floor(at / 3), r: 0.9 })));

const RED = new Set([1, 3, 5, 7, 9, 12, 14, 16, 18, 19, 21, 23, 25, 27, 30, 32, 34, 36]);
export const pocket = (number) => (number === 0 ? "green" : RED.has(number) ? "red" : "black");
