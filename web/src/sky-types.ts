// Metres, seconds and degrees, unless a field says otherwise. Azimuths run clockwise from north. Colours are linear,
// with sRGB primaries.
import type { Triple, Vector } from './checks.js';
import type { DownloadOptions } from './download.js';
import type { Look } from './look.js';
import type { WeatherRequest } from './weather.js';

/** Positions and directions are in this world. The default is three.js's: +X east, +Y up, -Z north, in metres. */
export interface World {
  east?: Vector;
  up?: Vector;
  north?: Vector;
  metresPerUnit?: number;
  /** World units along `up`; cloud bases count from here. */
  groundHeight?: number;
}

export interface Bearing {
  azimuth: number;
  elevation: number;
}

export interface Calendar {
  /** The date when the sky's time is 0. Text is ISO 8601, and UTC unless it says otherwise. */
  date: Date | string;
  latitude: number;
  longitude: number;
  /** Seconds of date to each second of the sky's time; 1 by default. */
  rate?: number;
}

export interface Almanac {
  sun: Bearing;
  moon: Bearing;
  /** 0 new, 1 full. */
  moonLitFraction: number;
}

export interface SkyOptions extends DownloadOptions {
  /** `small` has half of the shapes, at half the resolution, and is a third of the download. */
  clouds?: 'full' | 'small';
  world?: World;
  /** 0 to 4,294,967,295. */
  seed?: number;
  /** `scattered` by default. */
  weather?: WeatherRequest;
  /** This or `calendar`; an afternoon sun by default. */
  sun?: Bearing;
  calendar?: Calendar;
  look?: Look;
}

/** Where one of the host's own clouds stands: the middle of its base, and its width from 0.1 to 120 degrees. */
export interface CloudPlace extends Bearing {
  width: number;
}

export interface PlacedCloud extends CloudPlace {
  /** Below the sky's `shapeCount`; 0 by default. */
  shape?: number;
  mirrored?: boolean;
  /** Whole from the first frame, with no fade. */
  atOnce?: boolean;
}

export type PrecipitationKind = 'drizzle' | 'rain' | 'snow' | 'sleet' | 'hail';

export interface Precipitation {
  /** Of which most falls. */
  kind: PrecipitationKind;
  /** Millimetres of water an hour; 0 where it is dry. */
  rate: number;
  rates: Record<PrecipitationKind, number>;
  /** Of that kind's drops or flakes, in world units a second. */
  velocity: Triple;
}

export interface Strike {
  /** At which its flash starts. */
  time: number;
  /** It has a bolt; any other stays in its cloud. */
  toGround: boolean;
  /** Where it meets the ground, or the base of its cloud. */
  position: Triple;
  /** From the eye. Its thunder takes a second for every 343 metres. */
  azimuth: number;
  distance: number;
}

/** Exposed like the picture: a matte surface has radiance albedo * (direct * cos * transmittance + ambient). */
export interface Light {
  /** Toward the sun, or at night the moon. */
  direction: Triple;
  /** Its colour at the eye, before clouds. */
  direct: Triple;
  /** Skylight on a surface that faces up. */
  ambient: Triple;
  /** Skylight for a normal is the sum of these times 1, y, z, x, xy, yz, 3zz - 1, xz and xx - yy. */
  harmonics: Triple[];
  /** Degrees, of what gives the direct light: for the softness of shadows. */
  angularRadius: number;
  /** The mean colour of the horizon. */
  haze: Triple;
  /** Per world unit: at distance d, exp(-density * d) of a surface is left. */
  hazeDensity: number;
  /** What was applied, in units where the sun gives 1 above the air. */
  exposure: number;
  /** The cd/m² that a radiance of 1 stands for. */
  nits: number;
  /** `direct` on a surface that faces it, and `ambient`, in lux. */
  directLux: number;
  ambientLux: number;
}
