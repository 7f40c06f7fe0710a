// Inside another page, a cover lies over the glade until it is clicked. Meanwhile the wheel, a
// swipe and the keys scroll that page, as they would over a picture.

import { find } from "./elements.js";

export function coverIfEmbedded() {
  if (window === window.top) return;
  const [cover, panel] = [find("#cover"), find("#panel")];
  const setCovered = (isCovered) => {
    cover.hidden = !isCovered;
    panel.inert = isCovered;
  };
  cover.addEventListener("click", () => {
    setCovered(false);
    find("canvas").focus({ preventScroll: true });
  });
  addEventListener("blur", () => setCovered(true));
  addEventListener("keydown", ({ key }) => key === "Escape" && setCovered(true));
  // On a phone, scrolling away takes no focus.
  new IntersectionObserver((seen) => seen.at(-1).isIntersecting || setCovered(true)).observe(find("canvas"));
  setCovered(true);
}
