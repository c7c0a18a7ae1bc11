// What a SkyObject needs of the renderer that draws it. Each entry point of the package registers one kind, so that a
// page downloads only the kind that it uses.
import { REVISION } from 'three';
import type { Camera, Color, DirectionalLight, Material, Texture } from 'three';
import { mustBe, refuse, type Triple } from '../checks.js';
import type { Painter } from '../painter.js';
import type { Pass, Quality } from '../pass.js';
import type { Sky } from '../sky.js';

export interface Cubemap {
  readonly texture: Texture;
  /** Its object on the GPU, which is black when it is new. Nothing while there is no device. */
  find(): object | undefined;
  /** One face, or all. */
  draw(face: number | undefined, pass: Pass): void;
  dispose(): void;
}

/** The map of the clouds' shadows, and the way that materials read it. */
export interface ShadowMap {
  /** The light shines from `direction`, with the share `dimming` of its strength. */
  aim(direction: Triple, dimming: number): void;
  redraw(width: number, pixels: number): void;
  /** Cheap for a material that reads it already. */
  castOn(material: Material): void;
  /** Until the next `redraw`, materials are left to the lights alone. */
  clear(): void;
}

export interface Host {
  readonly painter: Painter;
  readonly isLost: boolean;
  makeCubemap(pixels: number): Cubemap;
  makeShadowMap(light: DirectionalLight): ShadowMap;
  /** A texture's object on the GPU, once three has made it. */
  objectOf(texture: Texture): object | undefined;
  /** In a render, before three has cleared its target. */
  prepare(camera: Camera, pass: Pass): void;
  /** In a render, in the sky's place among the objects. */
  draw(camera: Camera, pass: Pass): void;
  /** Turns radiance into the colour of fog that matches the sky in the current target. */
  toFogColour(radiance: Color): Color;
  shareToneCurve(): void;
}

/** `material` has the sky's `toneMapped`, and its stencil test. */
type MakeHost<Renderer> = (sky: Sky, renderer: Renderer, material: Material, quality?: Quality) => Host;

const ENTRY_POINTS = { WebGLRenderer: 'billow/three', WebGPURenderer: 'billow/three/webgpu' };
const OLDEST_THREE = 180;
type Kind = keyof typeof ENTRY_POINTS;
const makers = new Map<Kind, MakeHost<never>>();

export const isA = (value: unknown, mark: string): boolean =>
  (value as Record<string, unknown> | null)?.[mark] === true;

export function registerHost(kind: Kind, make: MakeHost<never>): void {
  makers.set(kind, make);
}

export const makeHost: MakeHost<unknown> = (sky, renderer, material, quality) => {
  if (parseInt(REVISION) < OLDEST_THREE) refuse(`Billow needs three.js r${OLDEST_THREE} or later, not r${REVISION}`);
  const kind = (Object.keys(ENTRY_POINTS) as Kind[]).find((each) => isA(renderer, `is${each}`));
  if (!kind) mustBe('renderer', 'a WebGLRenderer or a WebGPURenderer', renderer);
  const make = makers.get(kind) ?? refuse(`for a ${kind}, import SkyObject from '${ENTRY_POINTS[kind]}'`);
  return make(sky, renderer as never, material, quality);
};
