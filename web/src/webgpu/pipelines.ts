import type { Library } from '../library.js';
import type { Pipeline } from './draw-list.js';
import { makeShader, type Shader } from './shaders.js';
import { formatOf } from './textures.js';

/** What a pipeline must know of the host's pass. */
export interface Attachments {
  colorFormats: (GPUTextureFormat | null)[];
  sampleCount?: number;
  depthStencil?: GPUDepthStencilState;
}

export interface Built {
  shader: Shader;
  pipeline: GPURenderPipeline;
}

export const PRIMITIVE_MESH = 0;
const TOPOLOGIES = ['triangle-list', 'triangle-list', 'triangle-strip', 'line-strip'] as const;
const MESH_LAYOUT: GPUVertexBufferLayout = {
  arrayStride: 8,
  attributes: [{ shaderLocation: 0, offset: 0, format: 'float32x2' }],
};

/** By billow_blend. */
const BLENDS: (GPUBlendComponent | undefined)[] = [
  undefined,
  { srcFactor: 'one', dstFactor: 'one-minus-src-alpha' },
  { srcFactor: 'zero', dstFactor: 'one-minus-src-alpha' },
];

export class Pipelines {
  readonly #shaders = new Map<number, Shader>();
  /** By the host's attachments, as text, and then by id. */
  readonly #built = new Map<string, Map<number, Built>>();

  constructor(
    private readonly device: GPUDevice,
    private readonly library: Library,
    private readonly blockLayout: GPUBindGroupLayout,
  ) {}

  /** Builds those that it lacks, and gives them all by id. Those for the host's target wait until that is known. */
  update(wanted: Pipeline[], host?: Attachments): Map<number, Built> {
    const [own, forHost] = [this.#tableFor(''), this.#tableFor(host ? JSON.stringify(host) : '')];
    const found = new Map<number, Built>();
    for (const each of wanted) {
      const [table, attachments] = each.target ? [own, { colorFormats: [formatOf(each.target)] }] : [forHost, host];
      if (!attachments) continue;
      const built = table.get(each.id) ?? this.#build(each, attachments);
      table.set(each.id, built);
      found.set(each.id, built);
    }
    return found;
  }

  #tableFor(key: string): Map<number, Built> {
    const table = this.#built.get(key) ?? new Map<number, Built>();
    this.#built.set(key, table);
    return table;
  }

  #shader(index: number): Shader {
    const name = () => this.library.heap.readText(this.library.call('shaderName', [index])[0]);
    const shader = this.#shaders.get(index) ?? makeShader(this.device, this.blockLayout, name());
    this.#shaders.set(index, shader);
    return shader;
  }

  #build(wanted: Pipeline, { colorFormats, sampleCount, depthStencil }: Attachments): Built {
    const shader = this.#shader(wanted.shader);
    const component = BLENDS[wanted.blend];
    const blend = component && { color: component, alpha: component };
    const targets = colorFormats.map((format, i) => format && (i ? { format, writeMask: 0 } : { format, blend }));
    const module = depthStencil?.format.includes('depth') ? shader.fragment : shader.withoutDepth(colorFormats.length);
    const pipeline = this.device.createRenderPipeline({
      label: `Billow ${shader.name}`,
      layout: shader.layout,
      vertex: { module: shader.vertex, buffers: wanted.primitive === PRIMITIVE_MESH ? [MESH_LAYOUT] : [] },
      fragment: { module, targets },
      primitive: { topology: TOPOLOGIES[wanted.primitive] },
      multisample: { count: sampleCount },
      depthStencil,
    });
    return { shader, pipeline };
  }
}
