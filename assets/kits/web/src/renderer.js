// A frame, as a short list of passes.

import { Bloom } from "./bloom.js";
import { Contents } from "./contents.js";
import { Device } from "./gl/device.js";
import { originOf } from "./maths/matrices.js";
import { Mirror } from "./mirror.js";
import { Scenery } from "./scenery.js";
import { Shadows } from "./shadows.js";

export class Renderer {
  #shadows;
  #mirror;
  #bloom;

  constructor(gl, glade, shaders) {
    const { index } = glade;
    const contents = new Contents(glade, shaders);
    this.device = new Device(gl);
    gl.canvas.addEventListener("webglcontextlost", () => (this.device.isLost = true));
    gl.canvas.addEventListener("webglcontextrestored", () => {
      this.device.isLost = true;
      this.device = new Device(gl);
      this.#compile();
    });
    this.contents = contents;
    this.scenery = new Scenery(contents, { scale: 1 / index.quality.reach });
    if (index.quality.shadow_size) this.#shadows = new Shadows(contents, glade);
    if (index.mirrors.length && index.quality.mirror_scale) {
      this.#mirror = new Mirror(contents, index);
    }
    if (index.bloom && index.quality.bloom) {
      this.#bloom = new Bloom(contents.materials.shell, index.bloom);
    }
    this.#compile();
  }

  /** The draw `calls` and the `triangles` of the last frame, over all its passes. */
  get counts() {
    return this.device.counts;
  }

  takeArrivals() {
    this.contents.takeArrivals();
    this.#compile();
  }

  get #sceneries() {
    return [this, this.#shadows, this.#mirror].filter(Boolean).map(({ scenery }) => scenery);
  }

  #compile() {
    for (const scenery of this.#sceneries) {
      scenery.takeArrivals();
      if (!this.device.gl.isContextLost()) scenery.compile(this.device);
    }
  }

  /** A view has a `camera` and a `display`. In a headset, that is the head, and it has `eyes` too. */
  draw(moment, { camera, eyes, display }, hiddenRoles) {
    const { device, contents } = this;
    if (device.gl.isContextLost()) return;
    const bloom = eyes ? undefined : this.#bloom;
    const { shared } = contents.materials;
    device.counts = { calls: 0, triangles: 0 };
    const viewer = originOf(camera.matrix);
    if (contents.follow(viewer)) for (const scenery of this.#sceneries) scenery.takeArrivals();
    contents.startFrame(moment, viewer, hiddenRoles);

    // Both eyes share these passes.
    shared.to_display = false;
    this.#shadows?.draw(device, moment, camera);
    this.#mirror?.draw(device, camera, display, Boolean(eyes));

    shared.to_display = !bloom;
    bloom?.fit(display);
    this.scenery.draw(device, bloom?.picture ?? display, eyes ?? [camera]);
    bloom?.finish(device, display);
  }
}
