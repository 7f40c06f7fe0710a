// Plays a glade on a canvas or in a headset. It sends a "draw" event after each frame.

import { EventDispatcher, Vector3 } from "three";
import { Cameras } from "./cameras.js";
import { Headset } from "./headset.js";
import { Renderer } from "./renderer.js";

// Finer pixels than this cost more than they show.
const MOST_PIXEL_RATIO = 1.5;
// In seconds. After a longer stall, play goes on from where it was.
const LONGEST_STEP = 0.25;

export class Viewer extends EventDispatcher {
  playing = true;
  /** The values of the controls that the user has taken over. */
  controls = {};
  hiddenRoles = new Set();
  #stale = true;
  #lastTick = Infinity;

  constructor(canvas, glade, shaders) {
    super();
    const renderer = new Renderer(canvas, glade, shaders);
    this.glade = glade;
    this.renderer = renderer;
    this.time = glade.index.timeline.start;
    this.cameras = new Cameras(canvas, glade);
    this.headset = new Headset(renderer.webgl.xr, glade, this.cameras.camera);
    const refresh = () => this.refresh();
    this.cameras.orbit.addEventListener("change", refresh);
    renderer.webgl.xr.addEventListener("sessionend", refresh);
    canvas.addEventListener("webglcontextrestored", refresh);
    addEventListener("resize", refresh);
    glade.folder.cells.onChange = refresh;
  }

  start() {
    this.renderer.webgl.setAnimationLoop((milliseconds) => this.#tick(milliseconds / 1000));
  }

  /** Shows what the folder has received since the last time. */
  takeArrivals() {
    this.glade.takeArrivals();
    this.renderer.takeArrivals();
    this.refresh();
  }

  /** Resolves once the cells round the camera are in, so that its picture is the same every time. */
  async settled() {
    this.#moveEye(this.glade.moment(this.time, this.controls), 0);
    await this.glade.folder.cells.settled();
    this.glade.folder.cells.finishGrowing();
  }

  /** While paused, it draws only after this. */
  refresh() {
    this.#stale = true;
  }

  /** `seconds` have passed since the last frame. */
  draw(seconds = 0) {
    const moment = this.glade.moment(this.time, this.controls);
    const eye = this.#moveEye(moment, seconds);
    this.#stale = this.glade.folder.cells.isGrowing;
    this.renderer.draw(moment, eye, this.hiddenRoles);
    this.dispatchEvent({ type: "draw", moment });
  }

  /** Returns the camera, or in a headset the head. */
  #moveEye(moment, seconds) {
    const { headset, cameras } = this;
    const inHeadset = this.renderer.webgl.xr.isPresenting;
    if (inHeadset) headset.update(moment, seconds);
    else cameras.update(moment, this.#fitCanvas());
    const eye = inHeadset ? headset.head : cameras.camera;
    this.glade.folder.cells.follow(eye.getWorldPosition(new Vector3()));
    return eye;
  }

  #tick(now) {
    const seconds = Math.min(Math.max(now - this.#lastTick, 0), LONGEST_STEP);
    this.#lastTick = now;
    if (this.playing) this.time += seconds;
    if (this.playing || this.#stale || this.renderer.webgl.xr.isPresenting) this.draw(seconds);
  }

  /** Returns its aspect. */
  #fitCanvas() {
    const { webgl } = this.renderer;
    const canvas = webgl.domElement;
    const pixels = (side) => Math.round(side * Math.min(devicePixelRatio, MOST_PIXEL_RATIO)) || 1;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map(pixels);
    if (width !== canvas.width || height !== canvas.height) webgl.setSize(width, height, false);
    return width / height;
  }
}
