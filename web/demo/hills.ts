// A ring of hills around a lake, for the clouds to light and to shade.
import { BufferAttribute, Color, DataTexture, DoubleSide, MathUtils, Mesh, MeshLambertMaterial } from 'three';
import { LinearFilter, LinearMipmapLinearFilter, MirroredRepeatWrapping, RingGeometry } from 'three';
import { ImprovedNoise } from 'three/addons/math/ImprovedNoise.js';

const [SPOKES, RINGS] = [420, 90];
const [NEAREST, FARTHEST] = [500, 16000];
const MEADOW = new Color(0.1, 0.135, 0.035);
const HEATH = new Color(0.125, 0.12, 0.05);
const ROCK = new Color(0.17, 0.15, 0.125);
const WOODS = [0.27, 0.4, 0.5];
const WOODS_METRES = 5000;

/**
 * Anisotropic filtering, in four samples up the screen. Mesa's software renderer does not limit the samples of its own,
 * and takes half a minute for a frame that sees the land edge-on.
 */
const SAMPLE_WOODS = /* glsl */ `
  vec2 across = dFdx(vMapUv), upward = 0.25 * dFdy(vMapUv);
  vec4 woods = vec4(0.0);
  for (float i = -1.5; i < 2.0; i++) woods += textureGrad(map, vMapUv + i * upward, across, upward);
  diffuseColor *= 0.25 * woods;`;

const { smoothstep } = MathUtils;
const perlin = new ImprovedNoise();

function fractal(x: number, z: number, wavelength: number, octaves: number, shape = (value: number) => value): number {
  let sum = 0;
  for (let octave = 0; octave < octaves; octave++) {
    const scale = 2.07 ** octave / wavelength;
    sum += shape(perlin.noise(x * scale + 11.3, z * scale + 4.7, 0.5 + 3.1 * octave)) / 2.1 ** octave;
  }
  return sum;
}

function heightAt(x: number, z: number): number {
  const distance = Math.hypot(x, z);
  const inland = distance * (1 + 0.75 * fractal(x, z, 2100, 3)) - 1500;
  const hills = 190 * smoothstep(inland, 0, 2200) * (0.75 + fractal(x, z, 1300, 5));
  const ridges = fractal(x, z, 5200, 6, (value) => 0.55 - 1.4 * Math.abs(value));
  const mountains = 900 * smoothstep(distance, 4000, 11000) * Math.max(ridges + 0.15, 0);
  return MathUtils.clamp(inland * 0.04, -20, 10) + hills + mountains;
}

/** Woods and copses, which are finer than the mesh. It darkens the ground's own colour. */
function makeWoods(): DataTexture {
  const side = 512;
  const pixels = new Uint8ClampedArray(4 * side * side);
  for (let i = 0; i < side * side; i++) {
    const wooded = smoothstep(fractal(i % side, Math.floor(i / side), 46, 4), 0, 0.1);
    const crown = 0.55 + 0.9 * MathUtils.seededRandom();
    pixels.set([...WOODS.map((share) => 255 * MathUtils.lerp(1, share * crown, wooded)), 255], 4 * i);
  }
  return Object.assign(new DataTexture(pixels, side, side), {
    wrapS: MirroredRepeatWrapping,
    wrapT: MirroredRepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
}

export function makeHills(): Mesh<RingGeometry, MeshLambertMaterial> {
  const geometry = new RingGeometry(1, 2, SPOKES, RINGS).rotateX(-Math.PI / 2);
  const { position, normal, uv } = geometry.attributes;
  for (let i = 0; i < position.count; i++) {
    const radius = Math.hypot(position.getX(i), position.getZ(i));
    // Rings spread with distance, so that triangles are about equally large on the screen.
    const stretch = (NEAREST * (FARTHEST / NEAREST) ** (radius - 1)) / radius;
    const [x, z] = [position.getX(i) * stretch, position.getZ(i) * stretch];
    position.setXYZ(i, x, heightAt(x, z), z);
    uv.setXY(i, x / WOODS_METRES + 0.5, z / WOODS_METRES + 0.5);
  }
  geometry.computeVertexNormals();

  const colours = new BufferAttribute(new Float32Array(3 * position.count), 3);
  const colour = new Color();
  for (let i = 0; i < position.count; i++) {
    const patchiness = fractal(position.getX(i), position.getZ(i), 520, 4);
    const bareness = position.getY(i) / 900 + 2.5 * (1 - normal.getY(i)) + 0.3 * patchiness;
    colour.lerpColors(MEADOW, HEATH, smoothstep(patchiness, -0.2, 0.4)).lerp(ROCK, smoothstep(bareness, 0.6, 1.1));
    colours.setXYZ(i, colour.r, colour.g, colour.b);
  }
  // Two-sided, or the lake would mirror sky through the shore where its mirror cuts the hills open.
  const material = new MeshLambertMaterial({ vertexColors: true, map: makeWoods(), side: DoubleSide });
  material.onBeforeCompile = (shader) => {
    shader.fragmentShader = shader.fragmentShader.replace('#include <map_fragment>', SAMPLE_WOODS);
  };
  return new Mesh(geometry.setAttribute('color', colours), material);
}
