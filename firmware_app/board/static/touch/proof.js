// Proving who you are: a name and its PIN, or a swipe of a card.

import { el } from "../common.js";
import { say } from "../notice.js";
import { numberPad } from "./keys.js";
import { ask } from "./requests.js";
import { button, screen, sendingButton } from "./screen.js";

const STAFF_MS = 3000; // a user may be added while the page is open
const LONGEST_PIN = 12;
const LONGEST_CARD = 200;

let staff = null;
let listedAt = -Infinity;
let relisting;

function staffNow() {
  clearTimeout(relisting);
  relisting = setTimeout(() => screen.redraw(), STAFF_MS);
  if (performance.now() - listedAt >= STAFF_MS) {
    listedAt = performance.now();
    ask({ do: "staff" }).then((answer) => {
      if (answer.refused) say(answer.refused);
      else staff = answer.staff;
      screen.redraw();
    });
  }
  return staff;
}

function nobody(role) {
  const adding = `croupier user add NAME --role ${role} --pin --state FOLDER`;
  return el(".nobody", el("p", "Nobody has a PIN for this yet. On the table's machine, run:"), el("code", adding));
}

// `form` keeps the `name` and the `secret` so far.
export function proofForm(form, { roles, words, onProof }) {
  const known = staffNow()?.filter(({ role }) => roles.includes(role));
  const set = (fields) => {
    Object.assign(form, fields);
    screen.redraw();
  };
  const submit = (secret) => {
    const isPin = form.name && secret.length <= LONGEST_PIN && /^\d*$/.test(secret);
    set({ secret: "" });
    if (secret) onProof(isPin ? { name: form.name, pin: secret } : { card: secret });
  };
  const names = (known ?? []).map(({ name }) => button(".name", name, () => set({ name, secret: "" }), { isOn: name === form.name }));
  const pad = numberPad({ text: form.secret, accepts: (text) => text.length <= LONGEST_CARD, onText: (secret) => set({ secret }), onEnter: submit });
  const dots = "●".repeat(Math.min(form.secret.length, LONGEST_PIN));
  return [
    el(".names", known?.length === 0 ? nobody(roles.at(-1)) : names),
    pad,
    el(
      ".actions",
      el(".echo", dots || el("small", form.name ? "Enter your PIN" : "Tap your name, or swipe your card")),
      sendingButton(".go", words, () => submit(form.secret), { isOff: !form.name || !form.secret }),
    ),
  ];
}
