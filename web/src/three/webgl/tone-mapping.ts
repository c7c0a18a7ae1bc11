// The renderer's tone mapping and output colour space: as GLSL for the sky, and as arithmetic for the fog.
import { ACESFilmicToneMapping, AgXToneMapping, CineonToneMapping, CustomToneMapping } from 'three';
import { LinearToneMapping, NeutralToneMapping, NoToneMapping, ReinhardToneMapping } from 'three';
import { ColorManagement, LinearSRGBColorSpace, Matrix3, ShaderChunk, SRGBTransfer } from 'three';
import type { Color, ToneMapping, WebGLRenderer } from 'three';
import { refuse } from '../../checks.js';
import { applyOwnCurve } from '../own-curve.js';

type Curve = (colour: Color) => Color;

const eachChannel =
  (curve: (value: number) => number): Curve =>
  (colour) =>
    colour.setRGB(curve(colour.r), curve(colour.g), curve(colour.b));

const clip = eachChannel((x) => Math.min(Math.max(x, 0), 1));
const byColumns = (...elements: number[]) => new Matrix3().fromArray(elements);

/** Stephen Hill's fit of ACES, with three's brighter exposure. */
const TO_ACES = byColumns(0.59719, 0.076, 0.0284, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
const FROM_ACES = byColumns(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
const acesFit = eachChannel((x) => (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081));
const aces: Curve = (colour) => acesFit(colour.multiplyScalar(1 / 0.6).applyMatrix3(TO_ACES)).applyMatrix3(FROM_ACES);

/** Troy Sobotka's AgX, with Filament's matrices and Benjamin Wrensch's polynomial. */
const TO_2020 = byColumns(0.6274, 0.0691, 0.0164, 0.3293, 0.9195, 0.088, 0.0433, 0.0113, 0.8956);
const FROM_2020 = TO_2020.clone().invert();
const INSET = byColumns(0.85663, 0.13732, 0.1119, 0.09512, 0.76124, 0.0768, 0.04825, 0.10144, 0.8113);
const OUTSET = byColumns(1.1271, -0.14133, -0.14133, -0.11061, 1.15782, -0.11061, -0.01649, -0.01649, 1.25194);
const agxContrast = eachChannel((value) => {
  const x = Math.min(Math.max((Math.log2(Math.max(value, 1e-10)) + 12.47393) / 16.5, 0), 1);
  return [15.5, -40.14, 31.96, -6.868, 0.4298, 0.1191, -0.00232].reduce((sum, term) => sum * x + term);
});
const removeGamma = eachChannel((x) => Math.max(x, 0) ** 2.2);
const agx: Curve = (colour) =>
  removeGamma(agxContrast(colour.applyMatrix3(TO_2020).applyMatrix3(INSET)).applyMatrix3(OUTSET)).applyMatrix3(
    FROM_2020,
  );

/** Hejl and Burgess-Dawson. */
const cineon = eachChannel((value) => {
  const x = Math.max(value - 0.004, 0);
  return ((x * (6.2 * x + 0.5)) / (x * (6.2 * x + 1.7) + 0.06)) ** 2.2;
});

/** Khronos PBR Neutral. */
const neutral: Curve = (colour) => {
  const least = Math.min(colour.r, colour.g, colour.b);
  colour.addScalar(least < 0.08 ? 6.25 * least * least - least : -0.04);
  const peak = Math.max(colour.r, colour.g, colour.b);
  if (peak < 0.76) return colour;
  const newPeak = 1 - 0.24 ** 2 / (peak - 0.52);
  const saturation = 1 / (0.15 * (peak - newPeak) + 1);
  return colour.multiplyScalar((saturation * newPeak) / peak).addScalar((1 - saturation) * newPeak);
};

const OPERATORS = new Map<ToneMapping, { glsl: string; curve: Curve }>([
  [LinearToneMapping, { glsl: 'LinearToneMapping', curve: clip }],
  [ReinhardToneMapping, { glsl: 'ReinhardToneMapping', curve: eachChannel((x) => x / (1 + x)) }],
  [CineonToneMapping, { glsl: 'CineonToneMapping', curve: cineon }],
  [ACESFilmicToneMapping, { glsl: 'ACESFilmicToneMapping', curve: aces }],
  [AgXToneMapping, { glsl: 'AgXToneMapping', curve: agx }],
  [NeutralToneMapping, { glsl: 'NeutralToneMapping', curve: neutral }],
  // Right after `installToneCurve`. Any other formula is known only to the GPU, and the fog will be a little off.
  [CustomToneMapping, { glsl: 'CustomToneMapping', curve: applyOwnCurve }],
]);

/** What the sky's radiance goes through on its way to the current target. */
export interface Tones {
  /** `NoToneMapping` stands for Billow's own curve, and undefined for none at all. */
  operator?: ToneMapping;
  colourSpace: string;
}

/** As three does for its materials: only the canvas and a headset's views are tone-mapped and encoded. */
export function tonesFor(renderer: WebGLRenderer, toneMapped: boolean, target = renderer.getRenderTarget()): Tones {
  const isShown = !target || ('isXRRenderTarget' in target && target.isXRRenderTarget === true);
  if (!isShown) return { operator: toneMapped ? undefined : NoToneMapping, colourSpace: LinearSRGBColorSpace };
  const colourSpace = target?.texture.colorSpace ?? renderer.outputColorSpace;
  return { operator: toneMapped ? renderer.toneMapping : NoToneMapping, colourSpace };
}

export const isEncoded = ({ colourSpace }: Tones): boolean => ColorManagement.getTransfer(colourSpace) === SRGBTransfer;

export function applyTones(colour: Color, { operator }: Tones, exposure: number): Color {
  if (operator === undefined) return colour;
  const theirs = OPERATORS.get(operator);
  return theirs ? clip(theirs.curve(colour.multiplyScalar(exposure))) : applyOwnCurve(colour);
}

/**
 * A renderer's `toneCurve`, whose first value is the exposure; undefined for Billow's own. It always encodes. For a
 * linear target the renderer's `linear` output decodes again.
 */
export function toneCurveFor({ operator = NoToneMapping, colourSpace }: Tones): string | undefined {
  const theirs = OPERATORS.get(operator);
  const toOutput = ColorManagement.spaces[colourSpace];
  const own = ColorManagement.spaces[LinearSRGBColorSpace];
  const samePrimaries = toOutput.primaries.every((value, i) => value === own.primaries[i]);
  if (!theirs && samePrimaries) return undefined;
  const mapped = theirs ? `${theirs.glsl}(radiance)` : 'sRGBTransferEOTF(vec4(billow_display(radiance), 1.0)).rgb';
  const matrix = samePrimaries ? '' : `mat3(${toOutput.fromXYZ.clone().multiply(own.toXYZ).elements.join()}) * `;
  // Three's exposure is a uniform, which the macro makes a plain variable.
  return `#define uniform
${ShaderChunk.tonemapping_pars_fragment}
#undef uniform
${ShaderChunk.colorspace_pars_fragment}
vec3 host_display(vec3 radiance, vec4 values) {
  toneMappingExposure = values.x;
  return sRGBTransferOETF(vec4(max(${matrix}${mapped}, 0.0), 1.0)).rgb;
}`;
}

const BLANK_CUSTOM_CURVE = 'vec3 CustomToneMapping( vec3 color ) { return color; }';

/** Three has one custom curve for the whole page, and this is its way to set it. */
export function installToneCurve(hostGlsl: string): void {
  // Alone, since OutputPass is in an older GLSL than the rest; and renamed, since a shader may have the original too.
  const [display = ''] = /^vec3 billow_display.*?^}/ms.exec(hostGlsl) ?? [];
  const curve = `${display.replace('billow_display', 'billow_shared_display')}
vec3 CustomToneMapping(vec3 color) {
  vec3 encoded = billow_shared_display(toneMappingExposure * color);
  return mix(encoded / 12.92, pow((encoded + 0.055) / 1.055, vec3(2.4)), step(0.04045, encoded));
}`;
  const chunk = ShaderChunk.tonemapping_pars_fragment;
  if (!chunk.includes(curve) && !chunk.includes(BLANK_CUSTOM_CURVE)) refuse('CustomToneMapping is already in use');
  ShaderChunk.tonemapping_pars_fragment = chunk.replace(BLANK_CUSTOM_CURVE, curve);
}
