// src/shaders/host.glsl as nodes, which three turns into WGSL or GLSL. The tests hold their pictures to that file's.
import { clamp, float, max, min, mix, smoothstep, sqrt, sRGBTransferEOTF, texture, vec4 } from 'three/tsl';
import type { Node, Texture } from 'three/webgpu';

/** `billow_display`, decoded. */
export function ownToneMapping(colour: Node<'vec3'>, exposure: Node<'float'>): Node {
  const radiance = clamp(colour.mul(exposure), 0, 3);
  const lifted = radiance.mul(radiance.mul(1.42).add(0.46));
  return sRGBTransferEOTF(min(sqrt(lifted.div(lifted.add(1))).mul(1.11), 1));
}

/** `billow_cloud_shadow`. */
export function cloudShadow(map: Texture, mapping: Node<'mat4'>, mean: Node<'float'>, position: Node<'vec3'>) {
  const mapped = mapping.mul(vec4(position, 1));
  const place = mapped.xy;
  const fromMiddle = place.sub(0.5).abs();
  const share = mix(texture(map, place, float(0)).r, mean, smoothstep(0.44, 0.5, max(fromMiddle.x, fromMiddle.y)));
  return mix(float(1), share, clamp(mapped.w, 0, 1));
}
