// Drawing what a box holds smaller, until a long amount or a long word fits.

const SMALLEST = 0.15;
const HALVINGS = 6;

export const SMALLEST_PX = 12;

const isTooWide = (node) => node.scrollWidth > node.clientWidth + 1 && getComputedStyle(node).textOverflow !== "ellipsis";

// The scroll width takes no notice of what stays within the padding.
function fillsPadding(box) {
  const edge = box.getBoundingClientRect().right - parseFloat(getComputedStyle(box).paddingRight);
  return [...box.children].some((child) => child.getBoundingClientRect().right > edge + 1);
}

export const spillsAcross = (box) => fillsPadding(box) || [box, ...box.querySelectorAll(":not(svg, svg *)")].some((node) => node.clientWidth > 0 && isTooWide(node));
export const spills = (box) => box.scrollHeight > box.clientHeight + 1 || spillsAcross(box);

// Returns whether it fits, at no less than `least` of its size. The styles may first make room in a `crowded` box.
export function fit(box, isOver = spillsAcross, least = SMALLEST) {
  const fitsAt = (zoom) => {
    for (const child of box.children) child.style.zoom = zoom;
    return !isOver(box);
  };
  if (fitsAt(1)) return true;
  box.classList.add("crowded");
  if (fitsAt(1)) return true;
  if (!fitsAt(least)) return false;
  let [fitting, over] = [least, 1];
  for (let n = 0; n < HALVINGS; n++) {
    const middle = (fitting + over) / 2;
    if (fitsAt(middle)) fitting = middle;
    else over = middle;
  }
  return fitsAt(fitting);
}

// The same, but no text falls below SMALLEST_PX unless the box could not hold it at that size.
// The styles size text as max(its size, var(--least)), so the largest text shrinks first.
export function fitLegibly(box, isOver = spillsAcross) {
  const setLeast = (pixelsAt) => {
    for (const child of box.children) child.style.setProperty("--least", `${pixelsAt(Number(child.style.zoom))}px`);
    return isOver(box);
  };
  return fit(box, () => setLeast((zoom) => SMALLEST_PX / zoom)) || fit(box, () => setLeast(() => 0));
}
