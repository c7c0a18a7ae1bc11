import { ExternalTexture, Matrix4, Vector3, type DirectionalLight, type Material } from 'three';
import type { Triple } from '../../checks.js';
import type { SkyRenderer } from '../../renderer.js';
import type { ShadowMap } from '../host.js';
import { readShadows, type ShadowSource } from './shadow-hook.js';

export class WebGLShadowMap implements ShadowMap {
  readonly #source: ShadowSource;

  constructor(
    private readonly painter: SkyRenderer,
    lamp: DirectionalLight,
  ) {
    const colour = lamp.color.clone();
    this.#source = {
      glsl: painter.hostGlsl,
      values: {
        billowShadows: new ExternalTexture(),
        billowMapping: new Matrix4(),
        billowLightDirection: new Vector3(),
        billowDimming: 1,
        // Read as the frame is drawn, since the host may have scaled the light after the update.
        get billowLightColour() {
          return colour.copy(lamp.color).multiplyScalar(lamp.intensity);
        },
      },
    };
  }

  aim(direction: Triple, dimming: number): void {
    this.#source.values.billowLightDirection.fromArray(direction);
    this.#source.values.billowDimming = dimming;
  }

  redraw(width: number, pixels: number): void {
    const { values } = this.#source;
    const shadows = this.painter.drawShadows(width, pixels);
    values.billowShadows.sourceTexture = shadows?.texture ?? null;
    if (shadows) values.billowMapping.fromArray(shadows.mapping);
  }

  castOn(material: Material): void {
    readShadows(material, this.#source);
  }

  clear(): void {
    this.#source.values.billowShadows.sourceTexture = null;
    this.#source.values.billowLightDirection.set(0, 0, 0);
  }
}
