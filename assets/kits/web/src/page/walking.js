// The Walk button, and the keys and the stick that set a walker's pace.

import { find } from "./elements.js";

// By a key's place on the keyboard, whatever its letter.
const KEYS = {
  KeyW: { ahead: 1 },
  KeyS: { ahead: -1 },
  KeyA: { right: -1 },
  KeyD: { right: 1 },
  ArrowUp: { ahead: 1 },
  ArrowDown: { ahead: -1 },
  ArrowLeft: { turn: 1 },
  ArrowRight: { turn: -1 },
};
// The paces with Shift held, and with the stick at its rim.
const RUNNING = 2.5;
const FULL_STICK = 1.6;

/** It calls `onStart` when a walk begins. Returns a function that shows whether there is one. */
export function addWalking(viewer, onStart) {
  const { cameras, glade } = viewer;
  const [button, stick] = [find("#walk"), find("#stick")];
  // A glade may have nothing to stand on.
  if (!glade.ground && !glade.index.cells.length) return () => {};
  const setPace = (pace) => {
    if (!cameras.walker && Object.values(pace).some(Boolean)) cameras.walk();
    if (cameras.walker) cameras.walker.pace = pace;
    viewer.refresh();
  };
  watchKeys(setPace);
  watchStick(stick, setPace);
  button.hidden = false;
  button.addEventListener("click", () => (cameras.walker ? cameras.orbit() : cameras.walk()));
  return () => {
    const isWalking = Boolean(cameras.walker);
    if (isWalking !== stick.hidden) return;
    stick.hidden = !isWalking;
    button.setAttribute("aria-pressed", isWalking);
    if (isWalking) onStart();
  };
}

function watchKeys(setPace) {
  const held = new Set();
  const send = ({ shiftKey }) => {
    const sum = (name) => Math.sign([...held].reduce((total, code) => total + (KEYS[code][name] ?? 0), 0));
    const [right, ahead] = [sum("right"), sum("ahead")];
    const speed = (shiftKey ? RUNNING : 1) / (Math.hypot(right, ahead) || 1);
    setPace({ right: right * speed, ahead: ahead * speed, turn: sum("turn") });
  };
  addEventListener("keydown", (event) => {
    const { code, target } = event;
    // Shortcuts are the browser's, arrows a slider's or a menu's, and all keys the page's round a cover.
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    const isTaken = find("#panel").inert || (code.startsWith("Arrow") && target.matches("input, select"));
    // macOS sends no keyup while Command is down.
    if (isShortcut) held.clear();
    else if (code in KEYS && !isTaken) {
      event.preventDefault();
      held.add(code);
    }
    send(event);
  });
  addEventListener("keyup", (event) => {
    held.delete(event.code);
    send(event);
  });
  addEventListener("blur", (event) => {
    held.clear();
    send(event);
  });
}

function watchStick(stick, setPace) {
  const lean = (right, ahead) => {
    stick.firstElementChild.style.translate = `${70 * right}% ${-70 * ahead}%`;
    setPace({ right: FULL_STICK * right, ahead: FULL_STICK * ahead, turn: 0 });
  };
  const follow = ({ clientX, clientY }) => {
    const { left, top, width } = stick.getBoundingClientRect();
    const [right, back] = [clientX - left, clientY - top].map((pixels) => (2 * pixels) / width - 1);
    const longest = Math.max(Math.hypot(right, back), 1);
    lean(right / longest, -back / longest);
  };
  stick.addEventListener("pointerdown", (event) => {
    stick.setPointerCapture(event.pointerId);
    follow(event);
  });
  stick.addEventListener("pointermove", (event) => stick.hasPointerCapture(event.pointerId) && follow(event));
  for (const type of ["pointerup", "pointercancel", "lostpointercapture"]) {
    stick.addEventListener(type, () => lean(0, 0));
  }
}
