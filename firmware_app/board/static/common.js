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
    if (data === last) return;
    last = data;
    draw(JSON.parse(data));
  };
  const connect = () => {
    show("null");
    source?.close();
    source = new EventSource(path);
    source.onmessage = (message) => {
      watchForSilence();
      show(message.data);
    };
    source.onerror = () => show("null");
    watchForSilence();
  };
  const watchForSilence = () => {
    clearTimeout(silence);
    silence = setTimeout(connect, SILENCE_MS);
  };
  connect();
}

export const RANKS = [..."A23456789TJQK"];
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

// Each face's pips, as places in a grid of three by three.
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };
const pip = (at) => svg("circle", { cx: 2.5 + 2.5 * (at % 3), cy: 2.5 + 2.5 * Math.floor(at / 3), r: 0.9 });
export const die = (face) => svg("svg", { viewBox: "0 0 10 10", class: "die" }, PIPS[face].map(pip));
