// Art direction, and the runs of numbers that wasm/look_exports.c takes and gives.
import { choice, fields, finite, flag, list, numbers, orElse, type Triple } from './checks.js';
import { camelCase, type Library } from './library.js';
import type { Bearing } from './sky-types.js';
import { tidy } from './weather.js';

export const STYLES = Object.freeze(['natural', 'dramatic', 'anime', 'alien'] as const);
export type Style = (typeof STYLES)[number];

/** It keeps what it does not name. Colours are three linear numbers. The code takes the keys from the C library. */
export interface Look {
  /** Sets all the keys of the air, the clouds, the sun, the moon and the stars, before those that are named apply. */
  style?: Style;
  /** Stops on top of the automatic exposure, -20 to 20. */
  exposure?: number;
  /** Multiplies all light, 0 to 16. */
  tint?: ArrayLike<number>;
  /** A factor, 0.25 to 4. Changing it lays out the clouds anew. */
  cloudSize?: number;
  /** Albedo below the horizon, 0 to 1. It also lights the clouds' bases. */
  ground?: ArrayLike<number>;
  /** Clouds from pictures keep their own colours, outline and opacity, and no built-in shape is drawn among them. */
  asPhotographed?: boolean;
  /** In steady weather the clouds repeat after this long. 0 never repeats; up to 1,000,000. */
  loopSeconds?: number;
  /** In place of the automatic exposure, in the units of the light's: about 3 for a sunny day. 0 is automatic. */
  fixedExposure?: number;
  /** A factor on light shafts and on the clouds' shadows in the air, 0 to 3. */
  shafts?: number;
  /** Opacity of the rain and snow about the camera, 0 to 1: 0 under a roof, or to draw your own. */
  drops?: number;
  /** Lightning flashes at most so often in any second, 0 to 5. 0 shows none; the default is 3, as in WCAG 2.3.1. */
  flashLimit?: number;
  /** Layers by cover stand at their true heights, where the camera can fly into and over them. */
  reachable?: boolean;

  // The air.
  /** Overhead by day, 0 to 1; only its hue and saturation count. Zeros leave the air its own colour. */
  skyColor?: ArrayLike<number>;
  /** Against the earth's, 0.02 to 8: thinner is darker, and thicker has redder sunsets. */
  airThickness?: number;
  /** The painted gradient: linear colours as the display shows them, 0 to 1. Zeros leave that part as it is. */
  dayZenith?: ArrayLike<number>;
  dayHorizon?: ArrayLike<number>;
  dayGlow?: ArrayLike<number>;
  sunsetZenith?: ArrayLike<number>;
  sunsetHorizon?: ArrayLike<number>;
  sunsetGlow?: ArrayLike<number>;
  nightZenith?: ArrayLike<number>;
  nightHorizon?: ArrayLike<number>;
  nightGlow?: ArrayLike<number>;

  // The clouds.
  /** These multiply their lit and their shaded parts, 0 to 4. */
  cloudLitColor?: ArrayLike<number>;
  cloudShadeColor?: ArrayLike<number>;
  /** Of the colours that the light gives them, 0 to 3. */
  cloudSaturation?: number;
  /** Between their lit and shaded parts, 0 to 4. */
  cloudContrast?: number;
  /** Of their edges: -1 is cut out, 0 natural, and 1 misty. */
  cloudSoftness?: number;
  /** Extra light along the edges that the sun reaches, 0 to 4. */
  cloudRim?: number;
  /** 2 to 8 flat tones, for a drawn look; 0 is none. */
  cloudSteps?: number;

  // The sun, the moon and the stars.
  /** A factor, 0.1 to 50. The sun gives the same light at any size. */
  sunSize?: number;
  /** Multiplies the sun and all of its light, 0 to 4. */
  sunColor?: ArrayLike<number>;
  /** 0.01 to 16. */
  sunBrightness?: number;
  /** 0 hides the disc and leaves its light. */
  sunOpacity?: number;
  /** Places the moon. At 0, 0 the sun or the calendar does. */
  moon?: Bearing;
  /** Against its true size, 0.1 to 100. */
  moonSize?: number;
  moonColor?: ArrayLike<number>;
  /** 0 to 16. */
  moonBrightness?: number;
  moonOpacity?: number;
  /** Places a second moon or a planet. At 0, 0 there is none. */
  planet?: Bearing;
  /** Degrees across, 0.1 to 60. */
  planetSize?: number;
  planetColor?: ArrayLike<number>;
  /** 0 to 16. At 1, a full planet gives a full moon's light. */
  planetBrightness?: number;
  /** From 0 for craters to 1 for belts of cloud. */
  planetBands?: number;
  /** Their opacity, 0 to 1. */
  planetRings?: number;
  /** Degrees clockwise. */
  planetTilt?: number;
  /** With the Milky Way's, 0 to 100. */
  starBrightness?: number;
}

/** A look with every key. */
export type WholeLook = {
  [Key in Exclude<keyof Look, 'style'>]-?: NonNullable<Look[Key]> extends ArrayLike<number>
    ? Triple
    : NonNullable<Look[Key]>;
};

/** From time `at`, the sky takes `over` seconds to reach `look`. */
export interface LookChange {
  at: number;
  over: number;
  look: Look;
}

const KINDS = ['number', 'color', 'bearing', 'switch'] as const;
const PART_COUNTS = { number: 1, color: 3, bearing: 2, switch: 1 };
const MAX_CHANGES = 32;

export interface LookControl {
  key: keyof WholeLook;
  /** A heading for a panel. The controls of a group are listed together. */
  group: string;
  unit: string;
  description: string;
  kind: (typeof KINDS)[number];
  /** Of a number, of each part of a colour, or of a bearing's elevation. */
  minimum: number;
  maximum: number;
  /** It moves by ratios, and so should its slider. */
  logarithmic: boolean;
  /** All zeros leave the matter to nature. */
  zeroIsOff: boolean;
}

let controls: readonly LookControl[] | undefined;

export function listControls(library: Library): readonly LookControl[] {
  if (controls) return controls;
  const listed: LookControl[] = [];
  for (let answer; (answer = library.call('lookControl', [listed.length]))[0];) {
    const [name, group, unit, description] = Array.from(answer.subarray(0, 4), (at) => library.heap.readText(at));
    const [kind, minimum, maximum, logarithmic, zeroIsOff] = answer.subarray(4, 9).map(tidy);
    const about = { key: camelCase(name) as keyof WholeLook, group, unit, description, kind: KINDS[kind] };
    listed.push(Object.freeze({ ...about, minimum, maximum, logarithmic: !!logarithmic, zeroIsOff: !!zeroIsOff }));
  }
  return (controls = Object.freeze(listed));
}

function partsOf({ kind }: LookControl, value: unknown, name: string): number[] {
  if (kind === 'color') return numbers(value, name, 3);
  if (kind !== 'bearing') return [kind === 'switch' ? +flag(value, name) : finite(value, name)];
  const { azimuth, elevation } = fields(value, name, ['azimuth', 'elevation']);
  return [finite(azimuth, `${name}.azimuth`), finite(elevation, `${name}.elevation`)];
}

function valueOf({ kind }: LookControl, parts: number[]): number | number[] | boolean | Bearing {
  if (kind === 'bearing') return { azimuth: parts[0], elevation: parts[1] };
  return kind === 'color' ? parts : kind === 'switch' ? !!parts[0] : parts[0];
}

function lookOf(all: readonly LookControl[], partsFor: (control: LookControl) => number[]): WholeLook {
  return Object.fromEntries(all.map((control) => [control.key, valueOf(control, partsFor(control))])) as WholeLook;
}

/** `ask` is called last, as listing the controls would overwrite its answer. */
export function lookFromNumbers(library: Library, ask: () => Float64Array): WholeLook {
  const all = listControls(library);
  const rest = Array.from(ask());
  return lookOf(all, ({ kind }) => rest.splice(0, PART_COUNTS[kind]).map(tidy));
}

export function lookToNumbers(library: Library, look: WholeLook): number[] {
  return listControls(library).flatMap((control) => partsOf(control, look[control.key], control.key));
}

export function resolveLook(library: Library, request: unknown, name: string, before: WholeLook): WholeLook {
  const all = listControls(library);
  const keys = all.map(({ key }) => key);
  const given = fields(request, name, ['style', ...keys]);
  if (given.style !== undefined) {
    const asked = [choice(given.style, `${name}.style`, STYLES), ...lookToNumbers(library, before)];
    before = lookFromNumbers(library, () => library.call('applyStyle', asked));
  }
  return lookOf(all, (each) => partsOf(each, orElse(given[each.key], before[each.key]), `${name}.${each.key}`));
}

/** Each change builds on the one before it in time. */
export function lookTimelineToNumbers(library: Library, start: WholeLook, changes: unknown): number[] {
  const timed = list(changes, 'changes', MAX_CHANGES).map((change, i) => {
    const name = `changes[${i}]`;
    const { at, over, look } = fields(change, name, ['at', 'over', 'look']);
    return { at: finite(at, `${name}.at`), over: finite(over, `${name}.over`), look, name };
  });
  let latest = start;
  const changeNumbers = timed
    .sort((a, b) => a.at - b.at)
    .flatMap(({ at, over, look, name }) => {
      latest = resolveLook(library, look, `${name}.look`, latest);
      return [at, over, ...lookToNumbers(library, latest)];
    });
  return [timed.length, ...lookToNumbers(library, start), ...changeNumbers];
}
