// Measures every piece of text that is on show. Returns what is too small, cut off, or lying on other text.
async (smallest) => {
  const pictures = new DOMParser().parseFromString(await (await fetch("/static/symbols.svg")).text(), "image/svg+xml");
  const BOXES = "body, .panel, .side, .status, .title, .box, .card, .road, .line-win, .number, .ask, td, th";
  const pen = document.createElement("canvas").getContext("2d");
  const faults = [];

  // CSS zoom and an SVG's scale both count.
  const scaleOf = (node) => (node.getScreenCTM ? Math.hypot(node.getScreenCTM().c, node.getScreenCTM().d) : node.currentCSSZoom);
  const sizeOf = (node) => parseFloat(getComputedStyle(node).fontSize) * scaleOf(node);

  // A line's box is taller than its letters, so it is cut down to their ink.
  function inkOf(line, text, parent) {
    if (parent.getScreenCTM) return line;
    const style = getComputedStyle(parent);
    pen.font = `${style.fontWeight} ${sizeOf(parent)}px ${style.fontFamily}`;
    const letters = pen.measureText(style.textTransform === "uppercase" ? text.toUpperCase() : text);
    const baseline = line.top + letters.fontBoundingBoxAscent;
    const [top, bottom] = [baseline - letters.actualBoundingBoxAscent, baseline + letters.actualBoundingBoxDescent];
    return { left: line.left, right: line.right, top, bottom };
  }

  const leaves = (a, b) => a.left < b.left - 1 || a.right > b.right + 1 || a.top < b.top - 1 || a.bottom > b.bottom + 1;
  const meets = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const boxesAround = (node) => (node ? [node, ...boxesAround(node.parentElement.closest(BOXES))] : []);

  const inks = [];
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const [text, parent] = [node.data.trim(), node.parentElement];
    if (!text || !parent.checkVisibility({ visibilityProperty: true })) continue;
    if (sizeOf(parent) < smallest - 0.01) faults.push(`"${text}" is ${sizeOf(parent).toFixed(1)} px`);
    const range = new Range();
    range.selectNodeContents(node);
    for (const line of range.getClientRects()) {
      const ink = inkOf(line, text, parent);
      if (parent.closest(".reel") && leaves(ink, parent.closest(".reel").getBoundingClientRect())) continue; // it is turning
      const left = boxesAround(parent.closest(BOXES)).find((box) => leaves(ink, box.getBoundingClientRect()));
      if (left) faults.push(`"${text}" leaves its ${left.className || left.tagName}`);
      // The wheel's numbers are turned, so their upright boxes meet where they do not.
      if (!parent.closest(".wheel g")) inks.push({ ...ink.toJSON?.() ?? ink, text, node });
    }
  }
  inks.forEach((one, n) => {
    const other = inks.slice(n + 1).find((each) => each.node !== one.node && meets(one, each));
    if (other) faults.push(`"${one.text}" lies on "${other.text}"`);
  });

  const parts = [...document.querySelectorAll(".panel, .side, .status, .title, .road, .card, .die, .icon, .wheel, .glass, .small-symbol")];
  parts.forEach((one, n) => {
    const edges = one.getBoundingClientRect();
    const name = one.getAttribute("class");
    const other = parts.slice(n + 1).find((each) => !one.contains(each) && meets(edges, each.getBoundingClientRect()));
    if (other) faults.push(`${name} lies on ${other.getAttribute("class")}`);
    const ink = inks.find((each) => !one.contains(each.node) && !each.node.parentElement.closest(".glass") && meets(edges, each));
    if (ink) faults.push(`"${ink.text}" lies on ${name}`);
    if (boxesAround(one.parentElement.closest(BOXES)).some((box) => leaves(edges, box.getBoundingClientRect()))) faults.push(`${name} leaves its box`);
  });

  // Letters in a symbol's picture, and a sheet's page number, are not in the page's tree.
  for (const use of document.querySelectorAll("use")) {
    const letters = pictures.querySelector(`${new URL(use.href.baseVal, location).hash} text`);
    const size = letters && letters.getAttribute("font-size") * scaleOf(use);
    if (letters && size < smallest - 0.01) faults.push(`"${letters.textContent}" is ${size.toFixed(1)} px`);
  }
  for (const sheet of document.querySelectorAll(".paged")) {
    if (parseFloat(getComputedStyle(sheet, "::after").fontSize) < smallest) faults.push("a page number is too small");
  }
  return [...new Set(faults)];
}
