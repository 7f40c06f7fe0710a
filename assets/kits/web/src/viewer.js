// Plays a glade on a canvas or in a headset.

import { Display } from "./gl/target.js";
import { originOf } from "./maths/matrices.js";
import { clamp } from "./maths/vectors.js";
import { Renderer } from "./renderer.js";
import { Cameras } from "./steering/cameras.js";
import { watchGestures } from "./steering/gestures.js";
import { Headset } from "./steering/headset.js";

// Finer pixels than this cost more than they show.
const MOST_PIXEL_RATIO = 1.5;
// In seconds. After a longer stall, play goes on from where it was.
const LONGEST_STEP = 0.25;

/** It sends a "draw" event after each frame, with the `moment` that it drew. */
export class Viewer extends EventTarget {
  playing = true;
  /** The values of the controls that the user has taken over. */
  controls = {};
  hiddenRoles = new Set();
  #stale = true;
  #lastTick = Infinity;
  #isInSight = true;
  #cancelFrame = () => {};

  constructor(gl, glade, shaders) {
    super();
    this.canvas = gl.canvas;
    this.glade = glade;
    this.renderer = new Renderer(gl, glade, shaders);
    this.time = glade.index.timeline.start;
    this.cameras = new Cameras(glade);
    this.headset = new Headset(gl, glade, this.cameras);
    const refresh = () => this.refresh();
    watchGestures(this.canvas, (action, ...amounts) => {
      this.cameras.takeOver()[action](...amounts);
      refresh();
    });
    this.headset.addEventListener("change", () => this.start());
    this.canvas.addEventListener("webglcontextrestored", refresh);
    addEventListener("resize", refresh);
    glade.folder.cells.onChange = refresh;
    // A page that it is embedded in may have been scrolled away from it.
    new IntersectionObserver((seen) => (this.#isInSight = seen.at(-1).isIntersecting)).observe(this.canvas);
  }

  /** Draws by itself from now on, as often as the screen or the headset asks. */
  start() {
    const clock = this.headset.session ?? window;
    const request = () => {
      const number = clock.requestAnimationFrame((milliseconds, frame) => {
        request();
        this.#tick(milliseconds / 1000, frame);
      });
      this.#cancelFrame = () => clock.cancelAnimationFrame(number);
    };
    this.stop();
    this.refresh();
    request();
  }

  stop() {
    this.#cancelFrame();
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
    const view = this.#moveEye(moment, seconds);
    this.#stale = this.glade.folder.cells.isGrowing || Boolean(this.cameras.walker?.isMoving);
    this.renderer.draw(moment, view, this.hiddenRoles);
    this.dispatchEvent(Object.assign(new Event("draw"), { moment }));
  }

  /** Returns the view to draw. */
  #moveEye(moment, seconds) {
    const view = this.headset.session ? this.#inHeadset(moment, seconds) : this.#onScreen(moment, seconds);
    this.glade.folder.cells.follow(originOf(view.camera.matrix));
    return view;
  }

  #inHeadset(moment, seconds) {
    this.headset.update(moment, seconds);
    return this.headset.view;
  }

  #onScreen(moment, seconds) {
    const { canvas, cameras } = this;
    const pixels = (side) => Math.round(side * Math.min(devicePixelRatio, MOST_PIXEL_RATIO)) || 1;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map(pixels);
    if (width !== canvas.width || height !== canvas.height) Object.assign(canvas, { width, height });
    cameras.update(moment, width / height, seconds);
    return { camera: cameras.camera, display: new Display(width, height) };
  }

  /** Only a headset gives a `frame`. */
  #tick(now, frame) {
    const seconds = clamp(now - this.#lastTick, 0, LONGEST_STEP);
    this.#lastTick = now;
    if (this.playing) this.time += seconds;
    const isDue = frame ? this.headset.track(frame) : this.#isInSight && (this.playing || this.#stale);
    if (isDue) this.draw(seconds);
  }
}
