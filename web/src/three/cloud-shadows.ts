import { ExternalTexture, Matrix4, ShaderChunk, Vector3, type Material } from 'three';
import type { Triple } from '../checks.js';
import type { SkyRenderer } from '../renderer.js';

const LIGHTS_CHUNK = '#include <lights_fragment_begin>';
const LIGHT_LOOKUP = 'getDirectionalLightInfo( directionalLight, directLight );';

const DECLARATIONS = `
uniform sampler2D billowShadows;
uniform mat4 billowMapping;
uniform vec3 billowLightDirection;
`;

// A shader does not know which of its lights is ours, except by where it points.
const SHADING = `
if (dot(directLight.direction, mat3(viewMatrix) * billowLightDirection) > 0.9999) {
  vec3 worldPlace = (geometryPosition - viewMatrix[3].xyz) * mat3(viewMatrix);
  directLight.color *= billow_cloud_shadow(billowShadows, billowMapping, worldPlace);
}`;

/** Whose shadows each material reads. A later sky takes it over, as after a hot reload. */
const casters = new WeakMap<Material, CloudShadows>();

/** The map of the clouds' shadows, and the change that makes one of three's materials read it. */
export class CloudShadows {
  readonly #uniforms = {
    billowShadows: { value: new ExternalTexture() },
    billowMapping: { value: new Matrix4() },
    billowLightDirection: { value: new Vector3() },
  };

  constructor(
    private readonly painter: SkyRenderer,
    private readonly width: number,
    private readonly pixels: number,
  ) {}

  aim(direction: Triple): void {
    this.#uniforms.billowLightDirection.value.fromArray(direction);
  }

  redraw(): void {
    const shadows = this.painter.drawShadows(this.width, this.pixels);
    this.#uniforms.billowShadows.value.sourceTexture = shadows?.texture ?? null;
    if (shadows) this.#uniforms.billowMapping.value.fromArray(shadows.mapping);
  }

  /** Leaves the materials in full light. */
  clear(): void {
    this.#uniforms.billowShadows.value.sourceTexture = null;
    this.#uniforms.billowLightDirection.value.set(0, 0, 0);
  }

  castOn(material: Material): void {
    const isHooked = casters.has(material);
    casters.set(material, this);
    material.needsUpdate = true;
    if (isHooked) return;
    const caster = () => casters.get(material) ?? this;
    const earlier = material.onBeforeCompile.bind(material);
    // By default the key is the text of onBeforeCompile, which from here on is the same for every material.
    const earlierHook = material.onBeforeCompile.toString();
    const earlierKey = material.customProgramCacheKey.bind(material);
    material.customProgramCacheKey = () =>
      `billow ${caster().#uniforms.billowShadows.value.id} ${earlierHook} ${earlierKey()}`;
    material.onBeforeCompile = (shader, renderer) => {
      earlier(shader, renderer);
      Object.assign(shader.uniforms, caster().#uniforms);
      shader.fragmentShader =
        DECLARATIONS +
        this.painter.hostGlsl +
        shader.fragmentShader
          .replace(LIGHTS_CHUNK, ShaderChunk.lights_fragment_begin)
          .replace(LIGHT_LOOKUP, LIGHT_LOOKUP + SHADING);
    };
  }
}
