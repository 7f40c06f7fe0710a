// The bar of controls under the picture. Each `bind` returns a function that shows the viewer's state.

import { Headset } from "../steering/headset.js";
import { change, find, onSlide, showOnSlider } from "./elements.js";
import { addSettings } from "./settings.js";
import { addWalking } from "./walking.js";

const HINT_MILLISECONDS = 6000;
const MOUSE_HINTS = {
  orbit: "Drag to look around · Scroll to zoom · Right-drag to move",
  walk: "W A S D or the arrows to walk · Drag to look · Shift to run",
};
const TOUCH_HINTS = {
  orbit: "Drag to look around · Pinch to zoom",
  walk: "Push the stick to walk · Drag to look",
};

export function addPanel(viewer) {
  const updates = [bindCameras, bindTime, bindSettings].map((bind) => bind(viewer));
  const hints = matchMedia("(pointer: coarse)").matches ? TOUCH_HINTS : MOUSE_HINTS;
  updates.push(addWalking(viewer, () => hint(hints.walk)));
  viewer.addEventListener("draw", ({ moment }) => {
    if (!viewer.headset.session) updates.forEach((update) => update(moment));
  });
  const panel = find("#panel");
  for (const type of ["input", "click"]) panel.addEventListener(type, () => viewer.refresh());
  panel.hidden = false;
  addFullScreen();
  addHeadset(viewer);
  hint(hints.orbit);
  find("#cover").addEventListener("click", () => hint(viewer.cameras.walker ? hints.walk : hints.orbit));
}

/** Shows a line over the picture for a few seconds. */
function hint(text) {
  const line = Object.assign(find("#hint"), { textContent: text });
  for (const earlier of line.getAnimations()) earlier.cancel();
  line.animate({ opacity: [0, 1, 1, 0], offset: [0, 0.05, 0.9, 1] }, HINT_MILLISECONDS);
}

function bindCameras({ glade, cameras }) {
  const [menu, exported] = [find("#camera"), glade.index.cameras];
  // Glade's own cameras differ only in the middle of their names, which a narrow menu would cut off.
  for (const { name } of exported) menu.add(new Option(name.replace(/^Glade (.+) Camera$/, "$1"), name));
  menu.addEventListener("input", () => {
    if (menu.selectedIndex) cameras.followed = exported[menu.selectedIndex - 1];
    else cameras.orbit();
  });
  return () => change(menu, "selectedIndex", exported.indexOf(cameras.followed) + 1);
}

function bindTime(viewer) {
  const [button, slider, number] = ["#play", "#timeline", "#frame"].map(find);
  const { first_frame: first, fps, duration } = viewer.glade.index.timeline;
  const last = first + Math.max(Math.round(fps * duration) - 1, 0);
  Object.assign(slider, { min: first, max: last });
  button.addEventListener("click", () => (viewer.playing = !viewer.playing));
  onSlide(slider, (frame) => {
    Object.assign(viewer, { playing: false, time: viewer.glade.timeOf(frame) });
    viewer.refresh();
  });
  return () => {
    // A frame's own time may come back a hair before it.
    const frame = Math.min(Math.floor(viewer.glade.frameAt(viewer.time) + 1e-3), last);
    change(button, "title", viewer.playing ? "Pause" : "Play");
    showOnSlider(slider, frame);
    change(number, "textContent", `${frame} / ${last}`);
  };
}

function bindSettings(viewer) {
  const [button, sheet, update] = [find("#open-settings"), find("#settings"), addSettings(viewer)];
  button.addEventListener("click", () => {
    sheet.hidden = !sheet.hidden;
    button.setAttribute("aria-expanded", !sheet.hidden);
    update(viewer.glade.moment(viewer.time, viewer.controls));
  });
  return (moment) => sheet.hidden || update(moment);
}

function addFullScreen() {
  const button = Object.assign(find("#full-screen"), { hidden: !document.fullscreenEnabled });
  button.addEventListener("click", () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  });
}

/** The button shows only while there is a headset to enter. */
function addHeadset({ headset, cameras }) {
  const button = find("#vr");
  const look = async () => (button.hidden = !(await Headset.isAvailable()));
  navigator.xr?.addEventListener("devicechange", look);
  look();
  button.addEventListener("click", () => {
    if (headset.session) headset.session.end();
    else headset.enter(cameras.camera.matrix).catch((error) => hint(`The headset did not start: ${error.message}`));
  });
  headset.addEventListener("change", () => (button.textContent = headset.session ? "Exit VR" : "Enter VR"));
}
