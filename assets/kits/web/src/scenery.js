// What one pass draws: its share of the plants and the objects, and the sky.

import { ArrayCamera, FrustumArray, Mesh, Scene } from "three";
import { LandMesh } from "./land.js";
import { Plan } from "./plan.js";
import { Sky } from "./sky.js";
import { seenCorners } from "./spans.js";

// Plants come first, in the order of their distance in metres.
const OBJECT_ORDER = 1e6;
const SKY_ORDER = 2e6;

export class Scenery {
  scene = new Scene();
  #frustum = new FrustumArray();
  #contents;
  #pass;
  #wanted;
  #land;
  /** By planting, its meshes for each level. By draw call of objects, its mesh. */
  #plants = new Map();
  #objects = new Map();

  /**
   * A pass draws the entries of the index that it `wants`, with the shell's `flags`. It may be
   * `mirrored`, and have the `scale` and `setback` of a Plan.
   */
  constructor(contents, pass = {}) {
    this.#contents = contents;
    this.#pass = pass;
    this.#wanted = pass.wants ?? (() => true);
    const plantings = contents.plantings.filter(({ entry }) => this.#wanted(entry));
    this.plan = new Plan(pass);
    for (const planting of plantings) this.#plants.set(pass.flags?.CASTING ? planting.caster : planting, []);
    if (!pass.flags?.CASTING) {
      this.scene.add(Object.assign(new Sky(contents.materials), { renderOrder: SKY_ORDER }));
    }
    // It casts no shadow, and no water mirrors it.
    if (!pass.wants) this.scene.add(contents.sward);
    if (contents.land && this.#wanted(contents.land.entry)) {
      this.#land = new LandMesh(contents.land, contents.materials, pass);
      this.scene.add(Object.assign(this.#land, { renderOrder: OBJECT_ORDER + 1 }));
    }
    // The shaders place everything.
    this.scene.matrixWorldAutoUpdate = false;
    this.takeArrivals();
  }

  /** Gives a mesh to all that has arrived, in place of what stood in for it. */
  takeArrivals() {
    for (const [planting, levels] of this.#plants) {
      planting.levels.forEach(({ parts }, level) => {
        if (levels[level]?.parts === parts) return;
        for (const mesh of levels[level]?.meshes ?? []) mesh.removeFromParent();
        levels[level] = { parts, meshes: this.#levelMeshes(planting, level) };
      });
    }
    const draws = this.#contents.objects.filter(({ entries }) => entries.every(this.#wanted));
    const earlier = this.#objects;
    this.#objects = new Map(draws.map((draw) => [draw, earlier.get(draw) ?? this.#objectMesh(draw)]));
    for (const [draw, mesh] of earlier) {
      if (!this.#objects.has(draw)) mesh.removeFromParent().geometry.dispose();
    }
  }

  /**
   * Draws into the renderer's target. A headset's camera holds one for each eye. Only that
   * whose box `matters` is drawn.
   */
  draw(webgl, camera, matters = () => true) {
    const { uniforms } = this.#contents.materials.block;
    uniforms.mirrored.value = Number(this.#pass.mirrored ?? false);
    uniforms.distanceScale.value = this.#pass.scale ?? 1;
    this.#frustum.setFromArrayCamera(
      camera instanceof ArrayCamera ? camera : { cameras: [camera] },
    );
    this.arrange({ intersectsBox: (box) => matters(box) && this.#frustum.intersectsBox(box) });
    webgl.render(this.scene, camera);
  }

  arrange(frustum) {
    const contents = this.#contents;
    this.plan.clear();
    for (const [planting, levels] of this.#plants) {
      const batches = this.plan.add(planting, frustum, contents.materials.block.viewer);
      batches.forEach(({ first, count, away }, level) => {
        for (const mesh of levels[level].meshes) {
          mesh.visible = count > 0 && contents.shows(planting.entry);
          mesh.renderOrder = away;
          mesh.geometry.instanceCount = count;
          mesh.material.uniforms.first.value = first;
        }
      });
    }
    this.plan.upload();
    if (!this.#pass.wants) {
      contents.sward.arrange(frustum, contents.materials.block.viewer, this.#pass.scale ?? 1);
    }
    const { viewer } = contents.materials.block;
    this.#land?.arrange(frustum, viewer, contents.shows(contents.land.entry));
    for (const [{ entries, spans }, mesh] of this.#objects) {
      const [start, count] = seenCorners(spans, frustum);
      mesh.geometry.setDrawRange(start, count);
      mesh.visible = count > 0 && entries.some((entry) => contents.shows(entry));
    }
  }

  #levelMeshes({ entry, levels, crowd }, level) {
    const tables = { rows: this.#contents.rows.texture, runs: this.plan.table.texture };
    const flags = {
      SCATTERED: true,
      CROSS_FADE: !crowd && (levels.length > 1 || !entry.table.length),
      BY_VERTEX: level > 0 && !this.#pass.flags?.CASTING,
    };
    const values = (part) => ({ ...tables, first: 0, stride: part.vertices });
    return levels[level].parts.map((part) => this.#mesh(entry, part, flags, values(part)));
  }

  #objectMesh({ entries: [entry], part, flags, copies }) {
    const values = { slots: this.#contents.slots.texture, first: entry.first };
    const mesh = this.#mesh(entry, part, flags, values);
    mesh.geometry.instanceCount = copies;
    mesh.renderOrder = OBJECT_ORDER;
    return mesh;
  }

  #mesh(entry, part, flags, values) {
    const { materials } = this.#contents;
    const material = materials.surface(part.material, { ...flags, ...this.#pass.flags }, values);
    const mesh = Object.assign(new Mesh(part.geometry(), material), {
      name: entry.name,
      userData: entry,
      frustumCulled: false,
      onBeforeRender: (_renderer, _scene, camera) => materials.block.use(camera),
    });
    this.scene.add(mesh);
    return mesh;
  }
}
