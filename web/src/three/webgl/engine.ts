// Being a guest in three's context. Its cache of GL's state stays true, since the renderer puts everything back.
import { LessEqualDepth, NormalBlending, type WebGLRenderer } from 'three';
import type { KnownState } from '../../gl-session.js';
import type { Engine } from '../../renderer.js';

const ALL_BITS = 0xffffffff;
const UNUSED_BY_NORMAL_BLENDING = new Array<undefined>(8);
const PREMULTIPLIED = true;

export class ThreeEngine implements Engine {
  readonly #renderer: WebGLRenderer;
  readonly #state: Map<GLenum, number[]>;

  constructor(renderer: WebGLRenderer) {
    const gl = renderer.getContext() as WebGL2RenderingContext;
    this.#renderer = renderer;
    this.#state = new Map<GLenum, number[]>([
      [gl.BLEND_SRC_RGB, [gl.ONE]],
      [gl.BLEND_SRC_ALPHA, [gl.ONE]],
      [gl.BLEND_DST_RGB, [gl.ONE_MINUS_SRC_ALPHA]],
      [gl.BLEND_DST_ALPHA, [gl.ONE_MINUS_SRC_ALPHA]],
      [gl.BLEND_EQUATION_RGB, [gl.FUNC_ADD]],
      [gl.BLEND_EQUATION_ALPHA, [gl.FUNC_ADD]],
      [gl.COLOR_WRITEMASK, [1, 1, 1, 1]],
      [gl.DEPTH_WRITEMASK, [1]],
      [gl.DEPTH_RANGE, [0, 1]],
      [gl.UNPACK_ROW_LENGTH, [0]],
      [gl.STENCIL_WRITEMASK, [ALL_BITS]],
      [gl.STENCIL_BACK_WRITEMASK, [ALL_BITS]],
    ]);
  }

  settle(): KnownState {
    const renderer = this.#renderer;
    const gl = renderer.getContext();
    const { state } = renderer;
    const { color, depth, stencil } = state.buffers;
    // Three's own types for this call lack two of its parameters.
    (state.setBlending as (...values: unknown[]) => void)(NormalBlending, ...UNUSED_BY_NORMAL_BLENDING, PREMULTIPLIED);
    color.setMask(true);
    depth.setMask(true);
    depth.setFunc(LessEqualDepth);
    stencil.setMask(ALL_BITS);
    // The current program may have been deleted since, and could not be put back.
    state.useProgram(null as unknown as WebGLProgram);
    this.#state.set(gl.DEPTH_FUNC, [depth.getReversed() ? gl.GEQUAL : gl.LEQUAL]);
    return this.#state;
  }
}
