// Standing in the glade, in a WebXR session. The left stick walks, the right one turns, and a
// trigger or a pinch goes to the next camera's place.

import { Display } from "../gl/target.js";
import { matrixOf } from "../glade.js";
import { fromAxes, originOf, perspective, product, scaling, tangentsOf, turnAboutZ } from "../maths/matrices.js";
import { UP } from "../maths/vectors.js";
import { Body, stepOf } from "./body.js";

const METRES_A_SECOND = 2;
const [NEAR, FAR] = [0.1, 2500];
// Turning in steps is kinder to the stomach.
const TURN = Math.PI / 6;
const DEAD_ZONE = 0.15;
const TURN_ZONE = 0.6;
// WebXR has Y up, and the glade Z.
const UPRIGHT = fromAxes([1, 0, 0], UP, [0, -1, 0]);

/** It sends a "change" event when a session starts or ends. */
export class Headset extends EventTarget {
  session = null;
  #gl;
  #glade;
  #space;
  /** The last pose that was tracked: the `head`'s matrix and the `eyes`, in the room. */
  #pose = null;
  /** The room's heading in the glade, and the body below the head. */
  #heading = 0;
  #body;
  #destination = null;
  #stop = 0;
  #turning = 0;

  constructor(gl, glade, { relief, solids }) {
    super();
    this.#gl = gl;
    this.#glade = glade;
    this.#body = new Body(relief, solids);
  }

  /** A page inside another may be forbidden to ask. */
  static async isAvailable() {
    return Boolean(await navigator.xr?.isSessionSupported("immersive-vr").catch(() => false));
  }

  /** Starts below a camera's matrix. */
  async enter(matrix) {
    const session = await navigator.xr.requestSession("immersive-vr", { requiredFeatures: ["local-floor"] });
    try {
      await this.#gl.makeXRCompatible();
      const baseLayer = Object.assign(new XRWebGLLayer(session, this.#gl), { fixedFoveation: 1 });
      session.updateRenderState({ baseLayer, depthNear: NEAR, depthFar: FAR });
      this.#space = await session.requestReferenceSpace("local-floor");
    } catch (error) {
      await session.end();
      throw error;
    }
    this.#destination = () => matrix;
    session.addEventListener("select", () => this.#nextStop());
    session.addEventListener("end", () => this.#change(null));
    this.#change(session);
  }

  #change(session) {
    this.session = session;
    this.#pose = null;
    this.dispatchEvent(new Event("change"));
  }

  /** Reads one of the session's frames. Returns whether it is known where the head is. */
  track(frame) {
    const pose = frame.getViewerPose(this.#space);
    if (!pose) return false;
    const eyes = pose.views.map((view) => {
      const { x, y, width, height } = this.session.renderState.baseLayer.getViewport(view);
      const matrix = product(UPRIGHT, view.transform.matrix);
      return { matrix, projection: [...view.projectionMatrix], viewport: [x, y, width, height] };
    });
    const last = this.#pose;
    this.#pose = { head: product(UPRIGHT, pose.transform.matrix), eyes };
    if (last) this.#stepInRoom(originOf(last.head), originOf(this.#pose.head));
    return true;
  }

  update(moment, seconds) {
    if (this.#destination) this.standAt(this.#destination(moment));
    this.#destination = null;
    this.#body.settle();
    for (const { handedness, gamepad } of this.session.inputSources) {
      const [, , across = 0, back = 0] = gamepad?.axes ?? [];
      if (handedness === "left") this.#walk(across, back, seconds);
      if (handedness === "right") this.#snapTurn(across);
    }
  }

  /** What a Renderer draws. Its `camera` is the head, which sees all that either eye does. */
  get view() {
    const { head, eyes } = this.#pose;
    const [x, y] = originOf(head);
    const room = product(turnAboutZ(this.#heading, this.#body.feet), scaling([1, 1, 1], [-x, -y, 0]));
    const each = eyes.map(({ projection }) => tangentsOf(projection));
    const widest = (pick, side) => [side, pick(...each.map((sides) => sides[side]))];
    const sides = ["left", "bottom"].map((side) => widest(Math.min, side));
    sides.push(...["right", "top"].map((side) => widest(Math.max, side)));
    const { framebuffer, framebufferWidth, framebufferHeight } = this.session.renderState.baseLayer;
    return {
      camera: { matrix: product(room, head), projection: perspective(Object.fromEntries(sides), NEAR, FAR) },
      eyes: eyes.map((eye) => ({ ...eye, matrix: product(room, eye.matrix) })),
      display: new Display(framebufferWidth, framebufferHeight, framebuffer),
    };
  }

  /** Below a camera's matrix, and facing its way. */
  standAt(matrix) {
    this.#heading = headingOf(matrix) - headingOf(this.#pose.head);
    this.#body.standBelow(originOf(matrix));
  }

  #nextStop() {
    const { cameras } = this.#glade.index;
    const camera = cameras[++this.#stop % cameras.length];
    if (camera) this.#destination = (moment) => matrixOf(moment.slots, camera.slot);
  }

  #stepInRoom(from, to) {
    this.#body.carry(stepOf(this.#heading, to[0] - from[0], to[1] - from[1]));
  }

  #walk(across, back, seconds) {
    if (Math.hypot(across, back) < DEAD_ZONE) return;
    const heading = this.#heading + headingOf(this.#pose.head);
    const metres = METRES_A_SECOND * seconds;
    this.#body.walk(stepOf(heading, across * metres, -back * metres));
  }

  #snapTurn(across) {
    const side = Math.abs(across) > TURN_ZONE ? Math.sign(across) : 0;
    if (side !== this.#turning) this.#heading -= side * TURN;
    this.#turning = side;
  }
}

/** The angle from the glade's X to a camera's right, which stays level as it looks up or down. */
function headingOf([x, y]) {
  return Math.atan2(y, x);
}
