// Node materials take a light's colour from its `colorNode`, which is built anew for each of them.
import { Fn, positionWorld, renderGroup, uniform } from 'three/tsl';
import { Color, ExternalTexture, LinearFilter, Matrix4 } from 'three/webgpu';
import type { DirectionalLight, Material, NodeBuilder } from 'three/webgpu';
import type { Triple } from '../../checks.js';
import type { ShadowMap } from '../host.js';
import { followClones } from '../receivers.js';
import type { Device } from './devices.js';
import { cloudShadow } from './host-nodes.js';

/** Whose shadows each material reads. A later sky takes it over, as after a hot reload. */
const receivers = new WeakMap<Material, { map: NodeShadowMap; key?: unknown }>();

export class NodeShadowMap implements ShadowMap {
  readonly #mapping = uniform(new Matrix4()).setGroup(renderGroup);
  readonly #mean = uniform(1).setGroup(renderGroup);
  readonly #dimming = uniform(1).setGroup(renderGroup);
  #materials: WeakRef<Material>[] = [];
  #texture?: ExternalTexture;

  constructor(
    private readonly device: Device,
    lamp: DirectionalLight,
  ) {
    const colour = uniform(new Color()).setGroup(renderGroup);
    colour.onRenderUpdate(() => colour.value.copy(lamp.color).multiplyScalar(lamp.intensity));
    const build = ({ material }: NodeBuilder) => {
      if (!this.#texture || !material || receivers.get(material)?.map !== this) return colour.rgb;
      return colour.rgb.mul(cloudShadow(this.#texture, this.#mapping, this.#mean, positionWorld).div(this.#dimming));
    };
    Object.assign(lamp, { colorNode: Fn(build)() });
  }

  aim(_: Triple, dimming: number): void {
    this.#dimming.value = dimming;
  }

  redraw(width: number, pixels: number): void {
    const shadows = this.device.painter.drawShadows(width, pixels);
    if (!shadows) return;
    this.#mapping.value.fromArray(shadows.mapping);
    this.#mean.value = shadows.mapping[14];
    if (shadows.texture === this.#texture?.sourceTexture) return;
    const texture = new ExternalTexture(shadows.texture);
    Object.assign(texture, { name: 'Billow shadows', minFilter: LinearFilter, generateMipmaps: false });
    this.device.adopt?.(texture);
    this.#use(texture);
  }

  castOn(material: Material): void {
    const known = receivers.get(material);
    const isHooked = known?.key === material.customProgramCacheKey;
    if (isHooked && known.map === this) return;
    const receiver = Object.assign(known ?? {}, { map: this as NodeShadowMap });
    receivers.set(material, receiver);
    this.#materials.push(new WeakRef(material));
    // Forget those that are gone, each time that the list has doubled.
    if (Number.isInteger(Math.log2(this.#materials.length))) this.#materials = this.#materials.filter((m) => m.deref());
    material.needsUpdate = true;
    if (isHooked) return;
    const earlierKey = material.customProgramCacheKey.bind(material);
    const key = () => `billow ${receiver.map.#texture?.id ?? ''} ${earlierKey()}`;
    material.customProgramCacheKey = key;
    Object.assign(receiver, { key });
    followClones(material, (clone) => receiver.map.castOn(clone));
  }

  clear(): void {
    this.#use(undefined);
  }

  /** A material that still named the old texture would spoil three's whole frame. */
  #use(texture?: ExternalTexture): void {
    this.#texture = texture;
    for (const reference of this.#materials) Object.assign(reference.deref() ?? {}, { needsUpdate: true });
  }
}
