// The export's shaders, wrapped in the shell. three.js shares a program among equal texts.

import { DoubleSide, FrontSide, Matrix3, Uniform } from "three";
import { FrameBlock } from "./frame.js";
import { definesOf, shaderMaterial, uniformsOf } from "./shell.js";
import { ArrivingTexture } from "./textures.js";

const VERTEX_SHELL = ["tables.glsl", "sward.glsl", "land.glsl", "surface.vert"];

export class Materials {
  block = new FrameBlock();
  /** The uniforms that all materials have in common. */
  shared = uniformsOf({
    shadow_map: null,
    mirror_image_0: null,
    mirror_image_1: null,
    to_display: false,
  });
  #index;
  #sources;
  #textures;

  constructor(index, { shell, sources }) {
    this.shell = shell;
    this.#index = index;
    this.#sources = sources;
    this.#textures = index.textures.map((entry) => new ArrivingTexture(entry));
    for (const name of Object.keys(index.uniforms)) this.shared[`u_${name}`] = new Uniform(0);
  }

  takeArrivals(folder) {
    for (const texture of this.#textures) texture.takeArrivals(folder);
  }

  follow(uniforms) {
    for (const name in uniforms) this.shared[`u_${name}`].value = valueOf(uniforms[name]);
  }

  /** `flags` are the shell's defines, and `values` its uniforms. */
  surface(number, flags, values) {
    const { shell } = this;
    const { materials, lamps, quality } = this.#index;
    const entry = materials[number];
    const blended = entry.blend === "blended";
    const shaded = !flags.CASTING;
    const defines = definesOf({
      CUTOUT: entry.blend === "cutout",
      BLENDED: blended,
      MIRROR: shaded && entry.mirror,
      HAS_GRAIN: entry.has_grain,
      IMPOSTOR: entry.impostor,
      HAS_SKY: entry.has_sky,
      SHADOWS: shaded && quality.shadow_size,
      SOFT_SHADOWS: shaded && quality.shadow_size,
      LAMPS: shaded && lamps.length,
      MULTISAMPLED: shaded,
      ...flags,
    });
    const common = [this.#sources[entry.shader], shell["frame.glsl"]];
    const fragment = shaded ? this.#displayed("surface.frag") : shell["surface.frag"];
    return shaderMaterial(
      [...common, ...VERTEX_SHELL.map((name) => shell[name])],
      [...common, fragment],
      {
        defines: { ...defines, CHANNELS: entry.channels },
        uniforms: this.#uniforms(entry, values),
        uniformsGroups: this.block.groups,
        side: entry.two_sided ? DoubleSide : FrontSide,
        colorWrite: shaded,
        depthWrite: !blended,
        transparent: blended,
        premultipliedAlpha: true,
        forceSinglePass: true,
      },
    );
  }

  sky() {
    const { sky } = this.#index;
    return shaderMaterial(
      [this.shell["screen.vert"]],
      [this.#sources[sky.shader], this.#displayed("sky.frag")],
      { uniforms: this.#uniforms(sky, { to_direction: new Matrix3() }), depthWrite: false },
    );
  }

  #displayed(file) {
    const { shell } = this;
    return ["#define main shade", shell[file], "#undef main", shell["display.frag"]].join("\n");
  }

  #uniforms({ settings, samplers }, values) {
    const own = { ...values };
    for (const name in settings) own[name] = valueOf(settings[name]);
    for (const name in samplers) own[name] = this.#textures[samplers[name]];
    return { ...this.shared, ...uniformsOf(own) };
  }
}

function valueOf(row) {
  return row.length > 1 ? row : row[0];
}
