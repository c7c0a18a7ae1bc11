// The textures that lists describe, their samplers, and the groups that bind them.
import { SCENE_DEPTH_TEXTURE, type Binding, type DrawList, type TextureLayout, type Upload } from './draw-list.js';
import type { FrameMemory } from './frame-memory.js';
import type { Shader } from './shaders.js';

/** By billow_texture_format, from 1. */
const FORMATS = [
  { name: 'r8unorm', bytes: 1 },
  { name: 'rgba8unorm', bytes: 4 },
  { name: 'rgba16float', bytes: 8 },
  { name: 'rgb9e5ufloat', bytes: 4 },
] as const;

/** By billow_sampler. */
const SAMPLERS: GPUSamplerDescriptor[] = [
  { lodMaxClamp: 0 },
  { lodMaxClamp: 0, addressModeU: 'repeat' },
  {},
  { addressModeU: 'repeat', addressModeV: 'repeat' },
  { mipmapFilter: 'linear' },
  { mipmapFilter: 'linear', addressModeU: 'repeat', addressModeV: 'repeat' },
];

export const formatOf = (format: number): GPUTextureFormat => FORMATS[format - 1].name;
const halved = (side: number, level: number) => Math.max(side >> level, 1);
const areAlike = (a: TextureLayout, b: TextureLayout) =>
  (Object.keys(a) as (keyof TextureLayout)[]).every((key) => a[key] === b[key]);

export class Textures {
  readonly #held: ({ layout: TextureLayout; texture: GPUTexture; view: GPUTextureView } | undefined)[];
  readonly #samplers: GPUSampler[];
  readonly #groups = new Map<string, GPUBindGroup>();
  /** For a slot that a shader names and a draw does not read. It has six layers, to serve as a cubemap too. */
  readonly #blank: GPUTexture;
  #sceneDepth?: GPUTexture;

  constructor(
    private readonly device: GPUDevice,
    private readonly memory: FrameMemory,
    count: number,
  ) {
    this.#held = new Array<undefined>(count).fill(undefined);
    this.#samplers = SAMPLERS.map((own) => device.createSampler({ minFilter: 'linear', magFilter: 'linear', ...own }));
    this.#blank = device.createTexture({ size: [1, 1, 6], format: 'r8unorm', usage: GPUTextureUsage.TEXTURE_BINDING });
  }

  at(index: number) {
    const held = this.#held[index];
    if (!held) throw new Error(`the draw list uses texture ${index}, which it has not described`);
    return held;
  }

  update(list: DrawList): void {
    this.#held.forEach((held, i) => {
      const layout = list.texture(i);
      if (held ? areAlike(held.layout, layout) : !layout.format) return;
      this.memory.retire(held?.texture);
      this.#groups.clear();
      this.#held[i] = layout.format ? this.#make(layout, i) : undefined;
    });
    for (let i = 0; i < list.uploadCount; i++) this.#fill(list.upload(i));
  }

  useSceneDepth(texture: GPUTexture): void {
    if (texture !== this.#sceneDepth) this.#groups.clear();
    this.#sceneDepth = texture;
  }

  groupFor(shader: Shader, bindings: Binding[]): GPUBindGroup {
    const read = shader.slots.map(({ slot }) => bindings[slot]);
    const key = shader.name + read.map(({ texture, sampler, level }) => ` ${texture} ${sampler} ${level}`).join();
    let group = this.#groups.get(key);
    if (!group) {
      const entries = shader.slots.flatMap(({ slot, dimension }, i) => [
        { binding: 2 * slot, resource: this.#viewOf(read[i], dimension) },
        { binding: 2 * slot + 1, resource: this.#samplers[read[i].sampler] },
      ]);
      this.#groups.set(key, (group = this.device.createBindGroup({ layout: shader.textureLayout, entries })));
    }
    return group;
  }

  dispose(): void {
    for (const held of this.#held) this.memory.retire(held?.texture);
    this.memory.retire(this.#blank);
  }

  #viewOf({ texture, level }: Binding, dimension: GPUTextureViewDimension): GPUTextureView {
    const depths = texture === SCENE_DEPTH_TEXTURE && this.#sceneDepth;
    if (depths) return depths.createView({ dimension, aspect: depths.format.includes('depth') ? 'depth-only' : 'all' });
    if (texture < 0) return this.#blank.createView({ dimension });
    return this.at(texture).texture.createView({ dimension, baseMipLevel: level });
  }

  #make(layout: TextureLayout, index: number) {
    const { format, width, height, levels, faces, isTarget } = layout;
    const texture = this.device.createTexture({
      label: `Billow texture ${index}`,
      size: [width, height, faces],
      format: formatOf(format),
      mipLevelCount: levels,
      textureBindingViewDimension: faces > 1 ? 'cube' : '2d',
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage[isTarget ? 'RENDER_ATTACHMENT' : 'COPY_DST'],
    });
    return { layout, texture, view: texture.createView() };
  }

  #fill({ texture: index, face, x, y, width, height, pixels }: Upload): void {
    const { texture, layout } = this.at(index);
    for (let mipLevel = 0, offset = 0; mipLevel < layout.levels; mipLevel++) {
      const size = [halved(width, mipLevel), halved(height, mipLevel)];
      const bytesPerRow = size[0] * FORMATS[layout.format - 1].bytes;
      const origin = [x >> mipLevel, y >> mipLevel, face];
      this.device.queue.writeTexture({ texture, mipLevel, origin }, pixels, { offset, bytesPerRow }, size);
      offset += bytesPerRow * size[1];
    }
  }
}
