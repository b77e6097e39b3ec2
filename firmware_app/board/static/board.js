// The players' board.

import { card, el, follow, offline, pocket, svg } from "./common.js";
import { roads } from "./roads.js";
import { forgetReels, slot } from "./slot.js";
import { both, chinese, english, label } from "./words.js";

const WHEEL = [0, 32, 15, 19, 4, 21, 2, 25, 17, 34, 6, 27, 13, 36, 11, 30, 8, 23, 10, 5, 24, 16, 33, 1, 20, 14, 31, 9, 22, 18, 29, 7, 28, 12, 35, 3, 26];
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

const totalOf = (sign, { total }) =>
  total && (sign.game === "niu-niu" ? label(total) : total === "BJ" ? label("main blackjack") : total.startsWith("BUST") ? label("bust") : total);

function status(sign) {
  const { result } = sign;
  if (sign.stopped) return ["wait", label(sign.halt ? "wait" : "shut")];
  if (sign.void) return ["wait", label("void")];
  if (result?.winner === "tie") return ["tie", label("tie")];
  if (result?.winner) return [result.winner, both(`${english(result.winner)} wins`, chinese(result.winner) + chinese("wins"))];
  if (result && "number" in result) return [pocket(result.number), both(`${result.number} ${english(pocket(result.number))}`, chinese(pocket(result.number)))];
  if (result) return ["done", sign.hands[0]?.cards.length > 1 ? [label("dealer"), totalOf(sign, sign.hands[0])] : label("result")];
  if (sign.task === "bets") return sign.shuffling ? ["wait", label("shuffling")] : ["open", label("bets")];
  return ["deal", "shoe-result"].includes(sign.task) ? ["closed", label("closed")] : ["wait", label("wait")];
}

function twoHands(sign) {
  const names = sign.game === "baccarat" ? ["player", "banker"] : ["dragon", "tiger"];
  return names.map((name) => {
    const hand = sign.hands.find((each) => each.name === name) ?? { cards: [], total: "" };
    const places = sign.game === "baccarat" ? 2 : 1;
    const empty = Array.from({ length: Math.max(0, places - hand.cards.length) }, () => el(".card.place"));
    const won = sign.result?.winner === name;
    return el(
      `.side.${name}.${won ? "won" : sign.result && sign.result.winner !== "tie" ? "lost" : ""}`,
      el("header", label(name), won && el(".badge", label("won")), el(".total", places === 2 && hand.total)),
      el(".cards", hand.cards.map(card), empty),
    );
  });
}

// One panel a seat, so that a split moves nobody else's cards.
function seatPanel(sign, seat, hands) {
  const total = (hand) => el(".total", totalOf(sign, hand));
  const turn = (hand) => hand.in_turn && el("span.turn", "◄");
  const split = hands.length > 1;
  const box = (hand) => {
    const cards = el(`.cards.${sign.game === "niu-niu" && hand.total && hand.total !== "no-niu" ? "arranged" : ""}`, hand.cards.map(card));
    cards.style.setProperty("--cards", Math.max(2, hand.cards.length));
    return el(`.box.${hand.in_turn ? "in-turn" : ""}`, el(".room", cards), split && el(".score", total(hand), turn(hand)));
  };
  const won = sign.seats_won.includes(Number(seat));
  return el(
    `.hand.panel.${seat === "dealer" ? "dealer" : ""}.${hands.some((hand) => hand.in_turn) ? "in-turn" : ""}.${won ? "won" : ""}`,
    el("header", seat === "dealer" ? label("dealer") : both(`Seat ${seat}`, "号"), !split && turn(hands[0]), won && el(".badge", label("won")), !split && total(hands[0])),
    el(`.boxes.${split ? "split" : ""}`, hands.map(box)),
  );
}

function seatHands(sign) {
  const seatOf = (hand) => hand.name.match(/\d+/)?.[0] ?? hand.name;
  const [dealer, ...seats] = [...new Set(sign.hands.map(seatOf))].map((seat) => seatPanel(sign, seat, sign.hands.filter((hand) => seatOf(hand) === seat)));
  const die = (face) => svg("svg", { viewBox: "0 0 10 10", class: "die" }, PIPS[face].map((at) => svg("circle", { cx: 2.5 + 2.5 * (at % 3), cy: 2.5 + 2.5 * Math.floor(at / 3), r: 0.9 })));
  return dealer && [el(".top", dealer, sign.dice.length > 0 && el(".dice", sign.dice.map(die))), el(".seats", seats)];
}

function wheel(sign) {
  const { counts, last } = sign.numbers;
  const most = Math.max(1, ...counts);
  const turn = 360 / 37;
  const wedge = (inner, outer, kind) => {
    const [x, y] = [Math.sin((Math.PI * turn) / 360), -Math.cos((Math.PI * turn) / 360)];
    return svg("path", { class: kind, d: `M${-x * inner} ${y * inner}L${-x * outer} ${y * outer}A${outer} ${outer} 0 0 1 ${x * outer} ${y * outer}L${x * inner} ${y * inner}Z` });
  };
  const number = sign.result?.number;
  const pockets = WHEEL.map((each, n) =>
    svg("g", { transform: `rotate(${n * turn})` }, wedge(80, 98, `pocket ${pocket(each)}`), wedge(78 - (26 * counts[each]) / most, 78, "often"), svg("text", { y: -89 }, String(each)), each === number && svg("circle", { cy: -72, r: 5, class: "ball" })),
  );
  const hub = [svg("circle", { r: 46, class: `hub ${number === undefined ? "" : pocket(number)}` }), svg("text", { class: "big" }, String(number ?? ""))];
  const chip = (each, times) => el(`.number.${pocket(each)}`, el("b", each), el("small", times === undefined ? chinese(pocket(each)) : `×${times}`));
  const group = (key, numbers) => el(`.panel.${key}`, label(key), el(".numbers", numbers));
  return [
    svg("svg", { viewBox: "-100 -100 200 200", class: "wheel" }, pockets, hub),
    el(".history", group("last", last.map((each) => chip(each))), ["hot", "cold"].map((key) => group(key, sign.numbers[key].map((each) => chip(...each))))),
  ];
}

function board(sign) {
  const [mood, words] = status(sign);
  const offers = sign.offers.map((offer) =>
    el(".offer", both(`${english(offer.on === "main" ? "" : offer.on)} insurance`, chinese(offer.on === "main" ? "" : offer.on) + chinese("insurance")), el("b", `${offer.pays} : 1`), offer.on_tie && label("on-tie")),
  );
  const meters = Object.entries(sign.meters).map(([name, level]) => el(".meter", label(name), el("b", sign.floor_lost && "≈ ", level)));
  if (meters.length && sign.floor_lost) meters.push(el(".meter-note", label("estimates")));
  const hits = sign.pending.map((hit) => el(".hit", both(`Seat ${hit.seat} jackpot: amount pending`, "金额待确认")));
  const pays = sign.pays.map((line) => el("tr", el("th", label(line.bet)), el("td", line.pays), el("td.limits", line.limits)));
  return [
    el("header.title", el("h1", sign.name), hits.slice(0, 1), hits.length > 1 && el(".hit", `+${hits.length - 1}`), el(".game", label(sign.game), sign.scheme && el(".scheme", label(sign.scheme))), el(".round", both(`Round ${sign.round}`, ""))),
    el(`.status.${mood}`, words, sign.last_hand && el(".badge", label("last-hand")), offers),
    el("section.felt", sign.roads ? twoHands(sign) : sign.numbers ? wheel(sign) : seatHands(sign)),
    el("aside", meters.length > 0 && el(".meters.panel", meters), el(".panel.pays", el("table", el("tr.heading", ["bet", "pays", "limits"].map((key) => el("td", label(key)))), pays))),
    sign.roads && roads(sign),
  ];
}

const main = document.querySelector("main");
let shown = null;

function draw(sign) {
  shown = sign;
  if (!sign?.cabinet) forgetReels();
  main.className = !sign ? "" : sign.cabinet ? "with-reels" : sign.roads ? "with-roads" : sign.numbers ? "with-wheel" : sign.hands.length ? "with-seats" : "between-hands";
  const parts = !sign ? [offline()] : sign.cabinet ? slot(sign, () => draw(shown)) : board(sign);
  main.replaceChildren(...parts.filter(Boolean));
}

follow("/events", draw);
addEventListener("resize", () => draw(shown));
