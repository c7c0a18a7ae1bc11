/** The values of GL's state, by the name that `getParameter` takes. */
export type KnownState = ReadonlyMap<GLenum, readonly number[]>;

/** Names from here up are for the host's objects, and last for one call. */
const FIRST_BORROWED_NAME = 1 << 24;

/** One renderer's side of a WebGL context: the numbers by which the C knows its objects. */
export class GlSession {
  /**
   * From a host that knows its state, and vouches for its framebuffers. Asking WebGL about either would wait for the
   * GPU's process.
   */
  knownState?: KnownState;
  drawsIntoOwnFramebuffer = false;

  readonly #own = new Map<number, object>();
  readonly #borrowed: object[] = [];
  #lastName = 0;

  constructor(readonly gl: WebGL2RenderingContext) {}

  /** A lost context may give null. */
  keep(object: object | null): number {
    if (!object) return 0;
    this.#own.set(++this.#lastName, object);
    return this.#lastName;
  }

  drop(name: number): object | null {
    const object = this.find(name);
    this.#own.delete(name);
    return object;
  }

  borrow(object: object | null): number {
    return object ? FIRST_BORROWED_NAME + this.#borrowed.push(object) - 1 : 0;
  }

  find(name: number): object | null {
    return (name < FIRST_BORROWED_NAME ? this.#own.get(name) : this.#borrowed[name - FIRST_BORROWED_NAME]) ?? null;
  }

  owns(name: number): boolean {
    return this.#own.has(name);
  }

  /** A piece of state, in the numbers that OpenGL ES would give. */
  query(name: GLenum): ArrayLike<number> {
    const { gl } = this;
    const known = this.knownState?.get(name);
    if (known) return known;
    // The canvas has one draw buffer, but Chromium reports it in every place.
    if (name > gl.DRAW_BUFFER0 && name <= gl.DRAW_BUFFER15 && !gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING)) return [0];
    const value: unknown = gl.getParameter(name);
    if (Array.isArray(value) || ArrayBuffer.isView(value)) return value as ArrayLike<number>;
    return [typeof value === 'object' ? this.borrow(value) : Number(value)];
  }

  /** Runs C that uses GL. WebGL has two ways of altering uploads that the C does not know to turn off. */
  during<Result>(work: () => Result): Result {
    const { gl } = this;
    const altering = [gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL].filter((name) =>
      gl.getParameter(name),
    );
    for (const name of altering) gl.pixelStorei(name, false);
    try {
      return work();
    } finally {
      for (const name of altering) gl.pixelStorei(name, true);
      this.#borrowed.length = 0;
    }
  }
}
