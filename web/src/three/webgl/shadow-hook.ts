// The change that makes one of three's materials read the map of the clouds' shadows.
import { ShaderChunk, type Color, type ExternalTexture, type Material, type Matrix4, type Vector3 } from 'three';
import type { WebGLProgramParametersWithUniforms as Shader } from 'three';
import { followClones } from '../receivers.js';

export interface ShadowSource {
  /** Defines `billow_cloud_shadow`. */
  glsl: string;
  /** The uniforms. */
  values: {
    billowShadows: ExternalTexture;
    billowMapping: Matrix4;
    billowLightDirection: Vector3;
    billowLightColour: Color;
    billowDimming: number;
  };
}

const LIGHTS_CHUNK = '#include <lights_fragment_begin>';
/** Cascaded shadows replace the chunk by one that has several. */
const LIGHT_LOOKUPS = /get(?:Directional|Sun)LightInfo\(\s*\w+,\s*directLight\s*\);/g;

// A shader knows a light only by its values. One that points our way is the sun, and one that has our colour too has
// been dimmed by the cloud over the camera.
const DECLARATIONS = `
uniform sampler2D billowShadows;
uniform mat4 billowMapping;
uniform vec3 billowLightDirection, billowLightColour;
uniform float billowDimming;

vec3 billow_under_clouds(vec3 colour, vec3 direction, vec3 viewPlace) {
  if (dot(direction, mat3(viewMatrix) * billowLightDirection) < 0.9999) return colour;
  if (all(lessThanEqual(abs(colour - billowLightColour), 1e-4 * billowLightColour))) colour /= billowDimming;
  return colour * billow_cloud_shadow(billowShadows, billowMapping, (viewPlace - viewMatrix[3].xyz) * mat3(viewMatrix));
}
`;
const SHADING = 'directLight.color = billow_under_clouds(directLight.color, directLight.direction, geometryPosition);';

/** Whose shadows each material reads. A later sky takes it over, as after a hot reload. */
const receivers = new WeakMap<Material, { source: ShadowSource; key?: unknown; hook?: unknown }>();

function addShadows(shader: Shader, receiver: { source: ShadowSource }): void {
  const { glsl, values } = receiver.source;
  for (const name of Object.keys(values) as (keyof typeof values)[]) {
    shader.uniforms[name] = {
      get value() {
        return receiver.source.values[name];
      },
    };
  }
  // A later hook may have called an earlier one of ours.
  if (shader.fragmentShader.includes(DECLARATIONS)) return;
  const lit = shader.fragmentShader.replace(LIGHTS_CHUNK, ShaderChunk.lights_fragment_begin);
  const shaded = lit.replace(LIGHT_LOOKUPS, `$& ${SHADING}`);
  if (shaded !== lit) shader.fragmentShader = glsl + DECLARATIONS + shaded;
}

/** Cheap for a material that reads them already. */
export function readShadows(material: Material, source: ShadowSource): void {
  const receiver = receivers.get(material) ?? { source };
  receiver.source = source;
  if (receiver.key === material.customProgramCacheKey) return;
  receivers.set(material, receiver);

  function chainHook(): void {
    const earlier = material.onBeforeCompile.bind(material);
    const text = material.onBeforeCompile.toString();
    receiver.hook = material.onBeforeCompile = (shader, renderer) => {
      earlier(shader, renderer);
      addShadows(shader, receiver);
    };
    // Three's default key is this text, which must still tell the host's hooks apart.
    material.onBeforeCompile.toString = () => text;
  }

  // Three asks for the key just before it compiles. Chaining only then outlasts whoever assigns a hook, as CSM does.
  const earlierKey = material.customProgramCacheKey.bind(material);
  receiver.key = material.customProgramCacheKey = () => {
    if (receiver.hook !== material.onBeforeCompile) chainHook();
    return `billow ${earlierKey()}`;
  };
  followClones(material, (clone) => readShadows(clone, receiver.source));
  material.needsUpdate = true;
}
