import { SRGBColorSpace, type Color } from 'three';

function display(radiance: number): number {
  const lifted = radiance * (0.46 + 1.42 * radiance);
  return Math.min(1.11 * Math.sqrt(lifted / (1 + lifted)), 1);
}

/** `billow_display` in src/shaders/host.glsl, decoded. */
export function applyOwnCurve(colour: Color): Color {
  return colour.setRGB(display(colour.r), display(colour.g), display(colour.b), SRGBColorSpace);
}
