// The view in the page's address, as in ?camera=meadow&sky_hour=19, so that it can be shared.

// Safari refuses to change the address much more often.
const WRITE_MILLISECONDS = 400;
const OWN_KEYS = ["camera", "orbit", "walk", "fov", "frame", "hide"];
const DEGREE = Math.PI / 180;

/** Checks the address before anything large is fetched. Returns what makes a viewer follow it. */
export function readAddress({ cameras, controls }, query) {
  const asked = { controls: {} };
  for (const [given, text] of query) {
    const key = keyOf(given, controls);
    if (key === "camera") asked.camera = cameraNamed(cameras, text);
    else if (key === "hide") asked.hide = text.toLowerCase().split(",");
    else if (key === "orbit") asked.orbit = numbersIn(key, text, 6);
    else if (key === "walk") asked.walk = text ? numbersIn(key, text, 5) : [];
    else if (OWN_KEYS.includes(key)) [asked[key]] = numbersIn(key, text, 1);
    else if (key) [asked.controls[key]] = numbersIn(key, text, 1);
  }
  if (asked.fov <= 0 || asked.fov >= 180) throw new Error("The address must give fov between 0 and 180.");
  if (asked.orbit?.every((number, at) => number === asked.orbit[at % 3])) {
    throw new Error("The address must give orbit as two different points.");
  }
  return (viewer) => {
    const { cameras } = viewer;
    viewer.hiddenRoles = new Set(asked.hide);
    Object.assign(viewer.controls, asked.controls);
    if (asked.frame !== undefined) Object.assign(viewer, { time: viewer.glade.timeOf(asked.frame), playing: false });
    if (asked.camera) cameras.followed = asked.camera;
    cameras.update(viewer.glade.moment(viewer.time, viewer.controls), 1);
    if (asked.orbit) cameras.orbit(asked.orbit.slice(0, 3), asked.orbit.slice(3));
    if (asked.walk?.length) cameras.walk(asked.walk.slice(0, 3), asked.walk[3] * DEGREE, asked.walk[4] * DEGREE);
    else if (asked.walk) cameras.walk();
    if (asked.fov) cameras.lens = { ...cameras.lens, fov: asked.fov * DEGREE };
  };
}

/** From now on, the address follows the view. What else it holds stays. */
export function keepAddress(viewer) {
  let timer = null;
  const write = () => {
    timer = null;
    const { controls } = viewer.glade.index;
    const others = [...new URLSearchParams(location.search)].filter(([key]) => !keyOf(key, controls));
    const url = new URL(location);
    url.search = `${new URLSearchParams([...others, ...viewOf(viewer)])}`.replaceAll("%2C", ",");
    if (url.href !== location.href) history.replaceState(history.state, "", url);
  };
  viewer.addEventListener("draw", () => (timer ??= setTimeout(write, WRITE_MILLISECONDS)));
}

/** The keys and values for all that is not as the page opens. */
function viewOf({ glade, cameras: { followed, steered, walker, lens }, playing, time, hiddenRoles, controls }) {
  const short = (...numbers) => numbers.map((number) => Number(number.toFixed(3))).join();
  const { cameras, camera } = glade.index;
  const view = {};
  if (walker) view.walk = short(...walker.eye, (walker.heading / DEGREE) % 360, walker.pitch / DEGREE);
  else if (steered) view.orbit = short(...steered.eye, ...steered.target);
  else if (followed !== cameras[camera]) view.camera = nameOf(cameras, followed);
  if (steered) view.fov = short(lens.fov / DEGREE);
  if (!playing) view.frame = short(glade.frameAt(time));
  if (hiddenRoles.size) view.hide = [...hiddenRoles].join();
  for (const name in controls) view[name] = short(Number(controls[name]));
  return Object.entries(view);
}

/** The page's own spelling of a key that it knows. */
function keyOf(given, controls) {
  return inAnyCase([...OWN_KEYS, ...Object.keys(controls)], given, (key) => [key]);
}

/** The first with that among its `names`. An exact spelling goes before another letter case. */
function inAnyCase(things, name, names) {
  const found = (fold) => things.find((each) => names(each).some((own) => own && fold(own) === fold(name)));
  return found((text) => text) ?? found((text) => text.toLowerCase());
}

function cameraNamed(cameras, name) {
  const camera = inAnyCase(cameras, name, (each) => [each.key, each.name]);
  if (camera) return camera;
  const known = cameras.map((each) => each.key ?? each.name).join(", ") || "none";
  throw new Error(`There is no camera "${name}". This export has: ${known}.`);
}

/** Its short name, unless that would find another camera. */
function nameOf(cameras, camera) {
  return camera.key && cameraNamed(cameras, camera.key) === camera ? camera.key : camera.name;
}

function numbersIn(key, text, count) {
  const numbers = text.split(",").map((each) => (each.trim() ? Number(each) : NaN));
  if (numbers.length === count && numbers.every(Number.isFinite)) return numbers;
  const wanted = count > 1 ? `${count} numbers with commas between them` : "a number";
  throw new Error(`The address gives ${key} as "${text}", but it must be ${wanted}.`);
}
