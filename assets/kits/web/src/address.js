// What the page's address can ask for, as in ?camera=meadow&sky_hour=19.

/** Checks the address before anything large is fetched. Returns what makes a viewer follow it. */
export function readAddress({ cameras, controls }, query) {
  const asked = { controls: {} };
  for (const [key, text] of query) {
    if (key === "camera") asked.camera = cameraNamed(cameras, text);
    else if (key === "hide") asked.hide = text.split(",");
    else if (key === "frame") asked.frame = numberIn(key, text);
    else if (Object.hasOwn(controls, key)) asked.controls[key] = numberIn(key, text);
  }
  return (viewer) => {
    if (asked.camera) viewer.cameras.followed = asked.camera;
    viewer.hiddenRoles = new Set(asked.hide);
    Object.assign(viewer.controls, asked.controls);
    if (asked.frame === undefined) return;
    viewer.time = viewer.glade.timeOf(asked.frame);
    viewer.playing = false;
  };
}

/** In any letter case, unless two cameras differ only in that. */
function cameraNamed(cameras, name) {
  const found = (fold) =>
    cameras.find((each) => [each.key, each.name].some((own) => own && fold(own) === fold(name)));
  const camera = found((text) => text) ?? found((text) => text.toLowerCase());
  if (camera) return camera;
  const known = cameras.map((each) => each.key ?? each.name).join(", ") || "none";
  throw new Error(`There is no camera "${name}". This export has: ${known}.`);
}

function numberIn(key, text) {
  if (text.trim() && Number.isFinite(Number(text))) return Number(text);
  throw new Error(`The address gives ${key} as "${text}", but it must be a number.`);
}
