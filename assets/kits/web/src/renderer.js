// A frame, as a short list of passes.

import { Camera, Vector3, WebGLRenderer } from "three";
import { Bloom } from "./bloom.js";
import { Contents } from "./contents.js";
import { Mirror } from "./mirror.js";
import { Scenery } from "./scenery.js";
import { Shadows } from "./shadows.js";

export class Renderer {
  #shadows;
  #mirror;
  #bloom;

  constructor(canvas, glade, shaders) {
    const { index } = glade;
    const contents = new Contents(glade.folder, shaders);
    this.webgl = new WebGLRenderer({
      canvas,
      antialias: true,
      powerPreference: "high-performance",
    });
    // So that `info` counts all the passes of a frame.
    this.webgl.info.autoReset = false;
    this.webgl.debug.onShaderError = (gl, program, ...shaders) => {
      const logs = shaders.map((shader) => gl.getShaderInfoLog(shader)).join("");
      throw new Error(`A shader does not compile: ${logs || gl.getProgramInfoLog(program)}`);
    };
    canvas.addEventListener("webglcontextrestored", () => contents.land?.restore());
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

  takeArrivals() {
    this.contents.takeArrivals();
    this.#compile();
  }

  get #sceneries() {
    return [this, this.#shadows, this.#mirror].filter(Boolean).map(({ scenery }) => scenery);
  }

  /** Every shader of what has arrived, so that play never stalls for one. */
  #compile() {
    for (const scenery of this.#sceneries) {
      scenery.takeArrivals();
      this.webgl.compile(scenery.scene, new Camera());
    }
  }

  /** In a headset, `camera` is the head. */
  draw(moment, camera, hiddenRoles) {
    const { webgl, contents } = this;
    const { xr } = webgl;
    const display = webgl.getRenderTarget();
    const bloom = xr.isPresenting ? undefined : this.#bloom;
    const { to_display: toDisplay } = contents.materials.shared;
    webgl.info.reset();
    const viewer = camera.getWorldPosition(new Vector3());
    if (contents.follow(viewer)) for (const scenery of this.#sceneries) scenery.takeArrivals();
    contents.startFrame(moment, viewer, hiddenRoles);

    // Both eyes share these passes.
    xr.enabled = false;
    toDisplay.value = false;
    this.#shadows?.draw(webgl, moment, camera);
    this.#mirror?.draw(webgl, camera);
    xr.enabled = true;

    toDisplay.value = !bloom;
    bloom?.fit(webgl);
    webgl.setRenderTarget(bloom?.picture ?? display);
    this.scenery.draw(webgl, xr.isPresenting ? xr.getCamera() : camera);
    bloom?.finish(webgl, display);
  }
}
