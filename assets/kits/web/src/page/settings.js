// A slider for each of the glade's live settings.

import { wrapped } from "../maths/vectors.js";
import { change, element, find, onSlide, showOnSlider } from "./elements.js";

// The controls that get sliders, by how their names start. The address can set the others.
const SECTIONS = { season_: "Season", sky_: "Sky", weather_: "Weather", wind_: "Wind", look_: "Look" };
const MONTH = new Intl.DateTimeFormat("en", { month: "long" });
const TEXTS = {
  season_month: (month) => MONTH.format(new Date(2001, Math.floor(month) - 1)),
  sky_hour: (hour) => {
    const minutes = wrapped(Math.round(60 * hour), 24 * 60);
    return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}`;
  },
};

/** Returns a function that shows a moment's values. */
export function addSettings(viewer) {
  const { controls, uniforms } = viewer.glade.index;
  // With seasons off, nothing follows the month.
  const hasSeasons = uniforms.year?.some(({ by }) => by === "season_month");
  const updates = Object.entries(SECTIONS).flatMap(([start, title]) => {
    const names = Object.keys(controls).filter((name) => name.startsWith(start));
    if (!names.length || (start === "season_" && !hasSeasons)) return [];
    const section = element("fieldset", {}, element("legend", {}, title));
    find("#controls").append(section);
    const isFirst = (name) => name in TEXTS;
    return names.sort((a, b) => isFirst(b) - isFirst(a)).map((name) => addSlider(viewer, name, section));
  });
  const [reset, counts] = [find("#reset"), find("#counts")];
  reset.addEventListener("click", () => (viewer.controls = {}));
  return (moment) => {
    const { calls, triangles } = viewer.renderer.counts;
    for (const update of updates) update(moment);
    change(reset, "disabled", !Object.keys(viewer.controls).length);
    change(counts, "textContent", `${calls} draw calls, ${triangles.toLocaleString("en")} triangles`);
  };
}

function addSlider(viewer, name, section) {
  const { label, low, high } = viewer.glade.index.controls[name];
  const slider = element("input", { type: "range", name, min: low, max: high, step: "any" });
  const shown = element("span", { className: "value" });
  const text = TEXTS[name] ?? ((value) => value.toFixed(high - low > 20 ? 0 : 2));
  onSlide(slider, (value) => {
    viewer.controls[name] = value;
    viewer.refresh();
  });
  section.append(element("label", { title: name }, element("span", {}, label), slider, shown));
  return ({ controls }) => {
    showOnSlider(slider, Number(controls[name]));
    change(shown, "textContent", text(Number(controls[name])));
  };
}
