// A picture in linear light, and its way to the display. What is brighter than a threshold is
// blurred to several widths, and added.

import { Target } from "./gl/target.js";
import { programOf } from "./shell.js";

// Blender's blur ends at three standard deviations.
const DEVIATIONS = 3;
const SHRINK = 4;
const NARROWEST = 320;

export class Bloom {
  /** The scene is drawn into this. */
  picture = new Target({ hasDepth: true, samples: 4 });
  #bright = new Target({ hasMipmaps: true });
  #entry;
  #halos;
  #passes;

  constructor(shell, entry) {
    this.#entry = entry;
    this.#halos = entry.halos
      .map(([radius, weight]) => ({ radius, weight, across: new Target(), sum: new Target() }))
      .sort((a, b) => b.radius - a.radius);
    this.#passes = {
      bright: screenPass(shell, "bright.frag"),
      blur: screenPass(shell, "blur.frag"),
      add: screenPass(shell, "copy.frag", { blend: "add" }),
      finish: screenPass(shell, "finish.frag", { defines: { BLOOM: 1 } }),
    };
  }

  fit({ width, height }) {
    const narrow = Math.min(width, Math.max(Math.floor(width / SHRINK), NARROWEST));
    this.picture.resize(width, height);
    this.#bright.resize(narrow, Math.ceil((height * narrow) / width));
  }

  finish(device, display) {
    const passes = this.#passes;
    const picture = this.picture.texture;
    passes.bright(device, this.#bright, {
      picture,
      spread: [0.25 / this.#bright.width, 0.25 / this.#bright.height],
      luma_weights: this.#entry.luma,
      threshold: this.#entry.threshold,
    });
    let glow = null;
    for (const halo of this.#halos) {
      this.#blur(device, halo);
      if (glow) passes.add(device, halo.sum, { picture: glow });
      glow = halo.sum.texture;
    }
    passes.finish(device, display, { picture, glow });
  }

  /** It works at the mipmap level where the blur is one to two texels wide. */
  #blur(device, { radius, weight, across, sum }) {
    const bright = this.#bright;
    const deviation = (radius * bright.width) / DEVIATIONS;
    const level = Math.floor(Math.log2(Math.max(deviation, 1)));
    const [width, height] = [bright.width, bright.height].map((side) => Math.max(side >> level, 1));
    const kernel = (...along) => gaussian(deviation / 2 ** level, ...along);
    across.resize(width, height);
    sum.resize(width, height);
    this.#passes.blur(device, across, {
      picture: bright.texture,
      level,
      ...kernel(1 / width, 0, 1),
    });
    const down = kernel(0, 1 / height, weight * this.#entry.strength);
    this.#passes.blur(device, sum, { picture: across.texture, level: 0, ...down });
  }
}

/** A function that fills a target with one of the shell's shaders. */
function screenPass(shell, file, { defines, blend } = {}) {
  const program = programOf([shell["screen.vert"]], [shell[file]], defines);
  return (device, target, values) => {
    device.aim(target);
    device.draw({ material: { program, values, blend } });
    target.finish(device);
  };
}

/** The uniforms of blur.frag, for texels that lie x and y apart. The weights sum to `total`. */
function gaussian(deviation, x, y, total) {
  const bell = (offset) => Math.exp(-0.5 * (offset / deviation) ** 2) + 1e-12;
  const pairs = [1, 3, 5].map((near) => {
    const weight = bell(near) + bell(near + 1);
    return { weight, offset: near + bell(near + 1) / weight };
  });
  const centre = total / pairs.reduce((sum, pair) => sum + 2 * pair.weight, 1);
  const taps = pairs.flatMap(({ weight, offset }) => [offset * x, offset * y, weight * centre]);
  return { centre_weight: centre, taps };
}
