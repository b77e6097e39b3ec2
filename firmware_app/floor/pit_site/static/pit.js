// Keeps a page up to date in place, so that its scroll, its focus and what is being typed all stay.

const REFRESH_MS = 3000;
const TIMEOUT_MS = 15000;
const LOGGED_OUT = 401;

const stale = document.querySelector("#stale");
let updatedAt = new Date();

function copyAttributes(shown, fresh) {
  for (const name of shown.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
}

function copyChildren(shown, fresh) {
  const wanted = [...fresh.childNodes];
  wanted.forEach((child, place) => {
    const present = shown.childNodes[place];
    if (present) update(present, child);
    else shown.append(child);
  });
  while (shown.childNodes.length > wanted.length) shown.lastChild.remove();
}

function update(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  if (shown.nodeName !== fresh.nodeName || shown.nodeType !== Node.ELEMENT_NODE) {
    shown.replaceWith(fresh);
    return;
  }
  copyAttributes(shown, fresh);
  copyChildren(shown, fresh);
}

// The figures stay, since an empty page would lose the reader's place.
function markStale(why) {
  stale.textContent = `Not updated since ${updatedAt.toLocaleTimeString("en-GB")}. ${why}`;
  stale.hidden = false;
}

function show(status, text) {
  const fresh = new DOMParser().parseFromString(text, "text/html");
  const main = fresh.querySelector("main");
  if (status >= 500 || !main) {
    markStale(fresh.querySelector(".message")?.textContent ?? "The pit's server has a fault.");
    return;
  }
  update(document.querySelector("main"), main);
  document.title = fresh.title;
  updatedAt = new Date();
  stale.hidden = true;
}

async function refresh() {
  try {
    const answer = await fetch(location.href, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (answer.status === LOGGED_OUT) location.reload();
    else show(answer.status, await answer.text());
  } catch {
    markStale("The pit's server does not answer.");
  }
  setTimeout(refresh, REFRESH_MS);
}

setTimeout(refresh, REFRESH_MS);
