// Talking to the table: signing in and out, and sending commands.

import { say } from "../notice.js";
import { screen } from "./screen.js";

// The second tap of a double tap would otherwise act on what the first has just brought up, such as the next seat.
const DOUBLE_TAP_MS = 400;
const NEW_STATE_MS = 3000;
const POLL_MS = 20;
const NO_ANSWER = "The table did not answer. Look at the screen before you repeat anything.";

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const signIn = () => JSON.parse(sessionStorage.getItem("sign-in"));

export async function ask(request) {
  try {
    const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request) };
    const response = await fetch("/touch/ask", options);
    const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
    return isJson ? await response.json() : { refused: await response.text() };
  } catch {
    return { refused: NO_ANSWER };
  }
}

export const isSignedIn = () => Boolean(screen.touch.dealer) && screen.touch.dealer.serial === signIn()?.serial;

// Sends one request, with the buttons locked until the table shows its effect. `onAnswer` is told whether it was taken.
async function send(request, isShown, onAnswer) {
  if (screen.isLocked) return;
  screen.isLocked = true;
  screen.redraw();
  const doubleTap = pause(DOUBLE_TAP_MS);
  const answer = await ask(request);
  say(answer.refused ?? "");
  onAnswer(!answer.refused, answer);
  for (let waited = 0; !answer.refused && screen.touch && !isShown() && waited < NEW_STATE_MS; waited += POLL_MS) {
    await pause(POLL_MS);
  }
  screen.redraw();
  await doubleTap;
  screen.isLocked = false;
  screen.redraw();
}

export function signInWith(proof) {
  return send({ do: "sign-in", proof }, isSignedIn, (isTaken, answer) => {
    if (isTaken) sessionStorage.setItem("sign-in", JSON.stringify(answer));
  });
}

export function signOut() {
  return send({ do: "sign-out", token: signIn().token }, () => !isSignedIn(), () => sessionStorage.removeItem("sign-in"));
}

// A refused entry stays, so that it can be mended. `next` is the entry that follows one that is taken.
export function give(command, fields = {}, next = null) {
  const { moment } = screen.touch;
  const sent = screen.entry;
  const request = { do: "command", token: signIn().token, moment, command, ...fields };
  return send(request, () => screen.touch.moment !== moment, (isTaken) => {
    if (isTaken && screen.entry === sent) screen.entry = next;
  });
}
