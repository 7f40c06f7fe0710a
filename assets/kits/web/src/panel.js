// The page's controls. An artist's names reach it only as text, never as markup.

import { VRButton } from "three/addons/webxr/VRButton.js";

// The controls that get sliders, by how their names start. The address can set the others.
const SECTIONS = { sky_: "Sky", season_: "Season", weather_: "Weather", wind_: "Wind", look_: "Look" };

export function addPanel(viewer) {
  const { webgl } = viewer.renderer;
  const updates = [
    bindCameras(viewer, document.querySelector("#camera")),
    bindPlay(viewer, document.querySelector("#play")),
    bindCounts(webgl.info, document.querySelector("#counts")),
    ...Object.entries(SECTIONS).flatMap(([start, title]) => addSection(viewer, start, title)),
  ];
  viewer.addEventListener("draw", ({ moment }) => {
    if (!webgl.xr.isPresenting) updates.forEach((update) => update(moment));
  });
  const panel = document.querySelector("#panel");
  for (const type of ["input", "click"]) panel.addEventListener(type, () => viewer.refresh());
  panel.hidden = false;
  const button = document.body.appendChild(VRButton.createButton(webgl));
  // Its own is too faint over a sunny meadow.
  button.style.background = "#000";
}

function addSection(viewer, start, title) {
  // With seasons off, nothing follows the month.
  const year = viewer.glade.index.uniforms.year ?? [];
  if (start === "season_" && !year.some(({ by }) => by === "season_month")) return [];
  const section = document.createElement("fieldset");
  section.append(Object.assign(document.createElement("legend"), { textContent: title }));
  document.querySelector("#controls").append(section);
  const names = Object.keys(viewer.glade.index.controls).filter((name) => name.startsWith(start));
  return names.map((name) => addSlider(viewer, name, section));
}

// Each of these returns a function that shows the viewer's state.

function bindCameras(viewer, menu) {
  const { cameras } = viewer.glade.index;
  for (const { name } of cameras) menu.add(new Option(name));
  menu.addEventListener("input", () => {
    if (menu.selectedIndex) viewer.cameras.followed = cameras[menu.selectedIndex - 1];
    else viewer.cameras.release();
  });
  return () => change(menu, "selectedIndex", cameras.indexOf(viewer.cameras.followed) + 1);
}

function bindPlay(viewer, button) {
  button.addEventListener("click", () => (viewer.playing = !viewer.playing));
  return () => change(button, "textContent", viewer.playing ? "Pause" : "Play");
}

function bindCounts({ render }, output) {
  const text = () => `${render.calls} draw calls, ${render.triangles.toLocaleString()} triangles`;
  return () => change(output, "value", text());
}

function addSlider(viewer, name, section) {
  const { label, low, high } = viewer.glade.index.controls[name];
  const slider = document.createElement("input");
  Object.assign(slider, { type: "range", name, min: low, max: high, step: "any" });
  slider.addEventListener("input", () => (viewer.controls[name] = slider.valueAsNumber));
  const row = Object.assign(document.createElement("label"), { title: name });
  row.append(label, slider);
  section.append(row);
  return (moment) => change(slider, "valueAsNumber", moment.controls[name]);
}

/** Setting an equal value would still disturb an open menu, or a click. */
function change(element, property, value) {
  if (element[property] !== value) element[property] = value;
}
