// Makes and changes the page's elements. An artist's names reach it only as text, never as markup.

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
