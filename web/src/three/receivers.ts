// Materials that take the clouds' shadows.
import type { Material } from 'three';

const LIT_KINDS = ['isMeshLambertMaterial', 'isMeshPhongMaterial', 'isMeshStandardMaterial', 'isMeshToonMaterial'];

export function isLit(material: Material): boolean {
  const marks = material as unknown as Record<string, unknown>;
  const takesLights = marks.lights === true && !marks.isRawShaderMaterial && !marks.isMeshBasicNodeMaterial;
  return takesLights || LIT_KINDS.some((kind) => marks[kind] === true);
}

export function followClones(material: Material, hear: (clone: Material) => void): void {
  const earlierClone = material.clone.bind(material);
  material.clone = () => {
    const clone = earlierClone();
    hear(clone);
    return clone;
  };
}
