// What lives on the GPU. It keeps its own description, so it comes back after a lost context.

/** A subclass has `create(device)`, which returns its WebGL object, and `destroy(gl, handle)`. */
export class Resource {
  #device = null;
  #handle;

  /** Whether it is on the GPU now. */
  get isCreated() {
    return Boolean(this.#device && !this.#device.isLost);
  }

  /** Its WebGL object, which is made when it is first needed. */
  on(device) {
    if (this.#device !== device) {
      this.#handle = this.create(device);
      this.#device = device;
    }
    return this.#handle;
  }

  /** Frees the GPU's copy. Another is made if it is used again. */
  dispose() {
    if (this.isCreated) this.destroy(this.#device.gl, this.#handle);
    this.#device = null;
  }
}
