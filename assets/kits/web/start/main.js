// Starts the page, or says why it cannot. The export writes this folder's files into index.html,
// so that no file can fail before there is something to name it.

const LOST = "The browser has stopped the graphics. If they do not come back, reload the page.";
const box = document.querySelector("#loading");
const message = document.querySelector("#status");
const meter = document.querySelector("#meter");
const retry = document.querySelector("#retry");
// Some hosts drop the slash after a folder's name.
const page = new URL(location.pathname.replace(/\/(index(\.html)?)?$|\/[^/]*\.html$|$/, "/"), origin);
const downloads = new Downloads(showProgress);
let hasFailed = false;
// From then on, cells come and go unseen unless one fails.
let hasLoaded = false;
let hasLostGraphics = false;
let progress;

function showProgress(latest = progress) {
  const { arrived, total, problems } = (progress = latest);
  if (hasFailed) return;
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  Object.assign(meter.querySelector("progress"), { max: total || 1, value: arrived });
  meter.querySelector("output").value = `${megabytes(arrived)} of ${megabytes(total)} MB`;
  say(hasLostGraphics ? LOST : problems.join("\n") || (hasLoaded ? "" : "Loading…"));
  meter.hidden = hasLoaded;
  retry.hidden = !problems.length;
}

/** A screen reader would read out an equal text again. */
function say(text) {
  if (message.textContent !== text) message.textContent = text;
  box.hidden = !text;
}

function report(error) {
  const isExplained = error.constructor === Error;
  say(isExplained ? error.message : `The export could not be played (${error}).`);
  hasFailed = true;
  meter.hidden = true;
  retry.hidden = false;
}

function checkBrowser() {
  if (!document.createElement("canvas").getContext("webgl2")) {
    throw new Error("This browser has no WebGL 2, or has it turned off.");
  }
  if (!window.DecompressionStream) throw new Error("This browser is too old to unpack the glade.");
}

async function start() {
  say("Loading…");
  checkBrowser();
  const load = moduleImporter(page, downloads);
  const [{ Folder }, { readAddress }] = await Promise.all(
    ["folder", "address"].map((name) => load(`./src/${name}.js`)),
  );
  const folder = await Folder.open(new URL("../", page), downloads);
  const followAddress = readAddress(folder.index, new URLSearchParams(location.search));
  const [first, ...later] = folder.index.packs;
  folder.cells.start();
  const [[{ Glade }, { Viewer }, { addPanel }], shaders] = await Promise.all([
    Promise.all(["glade", "viewer", "panel"].map((name) => load(`./src/${name}.js`))),
    folder.shaders(),
    folder.unpack(first),
  ]);
  const canvas = document.querySelector("canvas");
  const viewer = new Viewer(canvas, new Glade(folder), shaders);
  await folder.cells.settled();
  followAddress(viewer);
  addPanel(viewer);
  // For the console, and for scripts.
  window.viewer = viewer;
  viewer.draw();
  viewer.start();

  box.classList.add("aside");
  await Promise.all(later.map((pack) => folder.unpack(pack).then(() => viewer.takeArrivals())));
  await folder.cells.settled();
  hasLoaded = true;
  showProgress();
  for (const event of ["webglcontextlost", "webglcontextrestored"]) {
    canvas.addEventListener(event, () => {
      hasLostGraphics = event === "webglcontextlost";
      showProgress();
    });
  }
}

retry.addEventListener("click", () => (hasFailed ? location.reload() : downloads.retry()));
addEventListener("error", (event) => report(event.error ?? event.message));
// Opened as a file, the page keeps its advice to serve it.
if (location.protocol !== "file:") start().catch(report);
