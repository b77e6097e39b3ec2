// What the simulator's controls share. Each sends a step of a script.

import { el } from "/static/common.js";

export const $ = (id) => document.getElementById(id);
export const pick = (choices) => choices[Math.floor(Math.random() * choices.length)];
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);

// The latest picture of the rig.
export const rig = {};
let sent = Promise.resolve();

// One at a time, so that steps and keys keep their order.
export function send(fields) {
  sent = sent.then(async () => {
    const answer = await fetch("/sim/act", { method: "POST", headers: { "X-Token": rig.token }, body: new URLSearchParams(fields) });
    $("message").textContent = await answer.text();
  }).catch(() => ($("message").textContent = "The demo is not answering."));
}

// A step that is a function is asked for at each click, and may give none.
export function button(words, step) {
  const node = el("button", words);
  node.onclick = () => {
    const text = typeof step === "function" ? step() : step;
    if (text) send({ step: text });
  };
  return node;
}

export const buttonsOf = (groupName) => rig.buttons[groupName].map(([words, step]) => button(words, step));

export const supervisorsKey = button("Supervisor's key", () => `key-switch ${rig.key_turned ? "off" : "on"}`);
supervisorsKey.role = "switch";

export function menu(name, choices, wordsFor = String) {
  const node = el("select", choices.map((choice) => new Option(wordsFor(choice), choice)));
  node.ariaLabel = name;
  return node;
}

export const group = (name, ...parts) => el(".row", el("h2", name), parts.flat());

// A screen is dimmer than an LED, so each colour is brought up to full.
export const glow = (levels) => (Math.max(...levels) ? `rgb(${levels.map((level) => (level * 255) / Math.max(...levels))})` : "#2a2020");

const MARKS = { bet: "●", closed: "■", due: "►", disturbed: "!", win: "▲", lose: "▼", push: "=" };

// `node` starts with an <i>, which is the LED.
export function drawLight(node, name) {
  const [meaning, ...levels] = rig.lights[name] ?? ["off", 0];
  if (node.dataset.levels === String(levels)) return;
  Object.assign(node.dataset, { light: meaning, levels });
  node.firstChild.textContent = MARKS[meaning] ?? "";
  node.style.setProperty("--led", glow(levels));
}
