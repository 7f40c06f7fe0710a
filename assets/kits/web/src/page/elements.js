// Makes and changes the page's elements. An artist's names reach it only as text, never as markup.

// A finger that has gone so many pixels sideways on a slider means to slide it.
const LEAST_SLIDE = 8;

export const find = (selector) => document.querySelector(selector);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Setting an equal value would still disturb an open menu, or a click. */
export function change(target, property, value) {
  if (target[property] !== value) target[property] = value;
}

/** The style colours the track up to the thumb. */
export function showOnSlider(slider, value) {
  change(slider, "valueAsNumber", value);
  slider.style.setProperty("--share", ((value - slider.min) / (slider.max - slider.min) || 0).toFixed(3));
}

/** Calls `take` with each new value. A finger that only scrolls past the slider changes nothing. */
export function onSlide(slider, take) {
  // A touch that may yet turn out to be a scroll. Browsers move the thumb to it at once.
  let touch = null;
  const accept = () => {
    if (touch?.value !== undefined) take(touch.value);
    touch = null;
  };
  slider.addEventListener("pointerdown", ({ pointerType, clientX }) => {
    touch = pointerType === "mouse" ? null : { clientX, before: slider.valueAsNumber };
  });
  slider.addEventListener("pointermove", ({ clientX }) => {
    if (touch && Math.abs(clientX - touch.clientX) > LEAST_SLIDE) accept();
  });
  slider.addEventListener("pointerup", accept);
  slider.addEventListener("pointercancel", () => {
    if (touch) slider.valueAsNumber = touch.before;
    touch = null;
  });
  slider.addEventListener("input", () => {
    if (touch) touch.value = slider.valueAsNumber;
    else take(slider.valueAsNumber);
  });
}
