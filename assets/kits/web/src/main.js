// Starts the page, or says why it cannot. Like modules.js, it is a classic script.

const scriptAddress = document.currentScript.src;
const message = document.querySelector("#status");

function report(error) {
  const isExplained = error.constructor === Error;
  message.textContent = isExplained ? error.message : `The export could not be played (${error}).`;
}

async function start() {
  message.textContent = "Loading…";
  const load = await moduleImporter(scriptAddress);
  await load("three").catch(() => {
    throw new Error("three.js is missing. Run npm install in the export's web folder.");
  });
  const [{ Glade }, { Viewer }, { addPanel }, { followAddress }] = await Promise.all([
    load("./glade.js"),
    load("./viewer.js"),
    load("./panel.js"),
    load("./address.js"),
  ]);
  const glade = await Glade.load(new URL("../", location.href));
  const viewer = await Viewer.open(document.querySelector("canvas"), glade);
  followAddress(viewer, new URLSearchParams(location.search));
  addPanel(viewer);
  viewer.start();
  message.textContent = "";
  // For the console, and for scripts.
  window.viewer = viewer;
}

addEventListener("error", (event) => report(event.error ?? event.message));
// Opened as a file, the page keeps its advice to serve it.
if (location.protocol !== "file:") start().catch(report);
