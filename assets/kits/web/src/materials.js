// The export's shaders, wrapped in the shell. Materials with equal texts share a program.

import { FrameBlock } from "./frame.js";
import { defineLines, programOf } from "./shell.js";
import { ArrivingTexture } from "./textures.js";

const VERTEX_SHELL = ["tables.glsl", "sward.glsl", "land.glsl", "surface.vert"];

export class Materials {
  block = new FrameBlock();
  /** The uniforms that all materials have in common. Each one's `values` inherit from it. */
  shared = { to_display: false };
  #index;
  #sources;
  #textures;
  /** By a shader's text, and then by the defines. */
  #programs = new Map();

  constructor(index, { shell, sources }) {
    this.shell = shell;
    this.#index = index;
    this.#sources = sources;
    this.#textures = index.textures.map((entry) => new ArrivingTexture(entry));
  }

  takeArrivals(folder) {
    for (const texture of this.#textures) texture.takeArrivals(folder);
  }

  follow(uniforms) {
    for (const name in uniforms) this.shared[`u_${name}`] = valueOf(uniforms[name]);
  }

  /** `flags` are the shell's defines, and `values` its uniforms. */
  surface(number, flags, values) {
    const { shell } = this;
    const { materials, lamps, quality } = this.#index;
    const entry = materials[number];
    const blended = entry.blend === "blended";
    const shaded = !flags.CASTING;
    const defines = {
      CUTOUT: entry.blend === "cutout",
      BLENDED: blended,
      MIRROR: shaded && entry.mirror,
      HAS_GRAIN: entry.has_grain,
      IMPOSTOR: entry.impostor,
      HAS_SKY: entry.has_sky,
      SHADOWS: shaded && quality.shadow_size > 0,
      SOFT_SHADOWS: shaded && quality.shadow_size > 0,
      LAMPS: shaded && lamps.length > 0,
      MULTISAMPLED: shaded,
      CHANNELS: entry.channels,
      ...flags,
    };
    const program = this.#program(entry, defines, (source) => [
      [source, shell["frame.glsl"], ...VERTEX_SHELL.map((name) => shell[name])],
      [source, shell["frame.glsl"], shaded ? this.#displayed("surface.frag") : shell["surface.frag"]],
    ]);
    return {
      program,
      values: this.#values(entry, values),
      blend: blended ? "over" : null,
      culls: !entry.two_sided,
      testsDepth: true,
      writesDepth: !blended,
    };
  }

  /** For one triangle on the far plane, which shows wherever nothing else was drawn. */
  sky() {
    const { sky } = this.#index;
    const stages = (source) => [[this.shell["screen.vert"]], [source, this.#displayed("sky.frag")]];
    return { program: this.#program(sky, {}, stages), values: this.#values(sky), testsDepth: true };
  }

  #program({ shader }, defines, stages) {
    const [source, key] = [this.#sources[shader], defineLines(defines).join()];
    if (!this.#programs.has(source)) this.#programs.set(source, {});
    return (this.#programs.get(source)[key] ??= programOf(...stages(source), defines));
  }

  #displayed(file) {
    const { shell } = this;
    return ["#define main shade", shell[file], "#undef main", shell["display.frag"]].join("\n");
  }

  #values({ settings, samplers }, values) {
    const own = Object.assign(Object.create(this.shared), values);
    for (const name in settings) own[name] = valueOf(settings[name]);
    for (const name in samplers) own[name] = this.#textures[samplers[name]];
    return own;
  }
}

function valueOf(row) {
  return row.length > 1 ? row : row[0];
}
