// Steering with a mouse, a wheel, a trackpad or fingers.

import { clamp } from "../maths/vectors.js";

// A press that moves fewer pixels than this is a click, and leaves the camera alone.
const LEAST_DRAG = 3;
// The pixels in a wheel's step, by its deltaMode, and the pixels that double the distance.
const WHEEL_PIXELS = [1, 33, 300];
const DOUBLING = 700;
// A trackpad's pinch comes as small steps of the wheel, with Ctrl.
const PINCH_GAIN = 8;

/** `steer(action, ...amounts)` is called with "drag", "pan" or "zoom", as an Orbit takes them. */
export function watchGestures(canvas, steer) {
  const pointers = new Map();
  let isDragging = false;
  canvas.classList.add("steered");

  canvas.addEventListener("pointerdown", ({ pointerId, clientX, clientY }) => {
    canvas.setPointerCapture(pointerId);
    if (!pointers.size) isDragging = false;
    pointers.set(pointerId, [clientX, clientY]);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(type, ({ pointerId }) => pointers.delete(pointerId));
  }
  canvas.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return;
    const now = [event.clientX, event.clientY];
    if (!isDragging && gap(last, now) < LEAST_DRAG) return;
    isDragging = true;
    const other = [...pointers.values()].find((each) => each !== last);
    pointers.set(event.pointerId, now);
    const [across, down] = now.map((at, axis) => (at - last[axis]) / canvas.clientHeight);
    if (other) {
      steer("zoom", (gap(last, other) || 1) / (gap(now, other) || 1));
      steer("pan", across / 2, down / 2);
    } else {
      const pans = event.buttons > 1 || event.shiftKey || event.ctrlKey || event.metaKey;
      steer(pans ? "pan" : "drag", across, down);
    }
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  const onWheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * WHEEL_PIXELS[event.deltaMode] * (event.ctrlKey ? PINCH_GAIN : 1);
    if (pixels) steer("zoom", 2 ** clamp(pixels / DOUBLING, -1, 1));
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}

function gap(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}
