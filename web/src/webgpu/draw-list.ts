// A list of billow/draw_list.h, which explains its parts, as wasm/planner_exports.c gives it.
import type { Library } from '../library.js';

export const TARGET_OPEN_PASS = -1;
export const TARGET_CUBEMAP = -2;
export const SCENE_DEPTH_TEXTURE = -3;

export interface Limits {
  textures: number;
  slots: number;
  blockBytes: number[];
}

export interface TextureLayout {
  format: number;
  width: number;
  height: number;
  levels: number;
  faces: number;
  isTarget: number;
}

export interface Pipeline {
  id: number;
  shader: number;
  primitive: number;
  blend: number;
  target: number;
}

export interface Binding {
  texture: number;
  sampler: number;
  level: number;
}

export type Upload = ReturnType<DrawList['upload']>;
export type Draw = ReturnType<DrawList['draw']>;
export type RenderPass = ReturnType<DrawList['pass']>;

export function limitsOf(library: Library): Limits {
  const [textures, slots, blocks, ...sizes] = library.call('listLimits');
  return { textures, slots, blockBytes: sizes.slice(0, blocks) };
}

/** It lasts until its planner is asked for another, and the bytes that it gives until the next call. */
export class DrawList {
  readonly shadowMapping: Float32Array;
  readonly shadowTexture: number;
  readonly depth: number;
  readonly pipelines: Pipeline[];
  readonly uploadCount: number;
  readonly passes: RenderPass[];

  readonly #address: number;
  readonly #spans: Record<'data' | 'vertices' | 'indices', [number, number]>;

  constructor(
    private readonly library: Library,
    private readonly limits: Limits,
    private readonly planner: number,
    answer: Float64Array,
  ) {
    const [address, pipelineCount, uploadCount, passCount, depth, shadowTexture] = answer.subarray(16);
    const [data, dataBytes, vertices, vertexCount, indices, indexCount] = answer.subarray(22);
    this.shadowMapping = new Float32Array(answer.subarray(0, 16));
    [this.#address, this.uploadCount, this.depth, this.shadowTexture] = [address, uploadCount, depth, shadowTexture];
    this.#spans = {
      data: [data, dataBytes],
      vertices: [vertices, 8 * vertexCount],
      indices: [indices, 2 * indexCount],
    };
    this.passes = Array.from({ length: passCount }, (_, i) => this.pass(i));
    this.pipelines = Array.from({ length: pipelineCount }, (_, i) => {
      const [id, shader, primitive, blend, target] = library.call('listPipeline', [address, i]);
      return { id, shader, primitive, blend, target };
    });
  }

  /** In whole words, as WebGPU copies them. */
  bytes(part: 'data' | 'vertices' | 'indices'): Uint8Array<ArrayBuffer> {
    const [start, length] = this.#spans[part];
    return this.library.heap.u8.subarray(start, start + 4 * Math.ceil(length / 4));
  }

  texture(index: number): TextureLayout {
    const [format, width, height, levels, faces, isTarget] = this.library.call('listTexture', [this.#address, index]);
    return { format, width, height, levels, faces, isTarget };
  }

  upload(index: number) {
    const answer = this.library.call('listUpload', [this.#address, index, this.planner]);
    const [texture, face, x, y, width, height, start, length] = answer;
    return { texture, face, x, y, width, height, pixels: this.library.heap.u8.subarray(start, start + length) };
  }

  pass(index: number) {
    const answer = this.library.call('listPass', [this.#address, index]);
    const [target, face, firstDraw, drawCount, clears] = answer;
    return { target, face, firstDraw, drawCount, clearColour: clears ? [...answer.subarray(5, 9)] : undefined };
  }

  draw(index: number) {
    const answer = this.library.call('listDraw', [this.#address, index]);
    const [pipeline, firstIndex, count, instances, x, y, width, height, hasDepth] = answer;
    const firstSlot = 9 + this.limits.blockBytes.length;
    const bindings = Array.from({ length: this.limits.slots }, (_, slot): Binding => {
      const at = firstSlot + 3 * slot;
      return { texture: answer[at], sampler: answer[at + 1], level: answer[at + 2] };
    });
    const [viewport, blocks] = [[x, y, width, height] as const, [...answer.subarray(9, firstSlot)]];
    return { pipeline: this.pipelines[pipeline], firstIndex, count, instances, viewport, hasDepth, blocks, bindings };
  }

  submit(): void {
    this.library.call('submitList', [this.planner]);
  }
}
