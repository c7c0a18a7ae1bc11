import { useFrame, useThree } from '@react-three/fiber';
import { createElement, Fragment, use, useEffect, useRef, useState, type ReactNode, type Ref } from 'react';
import type { Scene } from 'three';
import { atMostOne, finite, type Bytes } from '../checks.js';
import { resolveLook } from '../look.js';
import type { SkyOptions } from '../sky-types.js';
import { Sky as CoreSky } from '../sky.js';
import { isA } from '../three/host.js';
import { SkyObject, type SkyObjectOptions } from '../three/sky-object.js';
import { filesFor } from './files.js';
import { publishLight } from './light.js';

export interface SkyProps extends Omit<SkyOptions, 'onProgress' | 'signal'>, SkyObjectOptions {
  /** Seconds of the sky's time for each second; 1 by default. */
  speed?: number;
  /** Holds the sky at this time, in seconds. */
  time?: number;
  /** Seconds of the sky's time that a change of `weather` takes: 10 by default, or 0 while that time does not run. */
  transition?: number;
  /** Adds the sun or the moon; true by default. */
  light?: boolean;
  /** How the rest of the sky lights the scene: as `scene.environment`, the default, or by a cheaper hemisphere light. */
  ambient?: 'environment' | 'hemisphere' | false;
  /** Sets `scene.fog`; true by default. */
  fog?: boolean;
  /** Moves the clouds' shadows over the scene's lit materials; true by default. */
  cloudShadows?: boolean;
  /** Whether objects cast shadows from the sun or the moon. The `<Canvas>` needs `shadows` too. */
  castShadow?: boolean;
  /** The radiance to which the sun is held: the higher, the more it blooms. */
  discLimit?: number;
  /** The most that a frame of the sky should cost, in sky boxes; no limit by default. */
  budget?: number;
  /** A `clouds.billow` of your own. */
  ownClouds?: Bytes;
  /** The `SkyObject`, and its `sky`. */
  ref?: Ref<SkyObject>;
}

const DEFAULT_SEED = 1;
const TRANSITION_SECONDS = 10;
/** Before the scene's own callbacks, which may read the light. */
const FRAME_PRIORITY = -1;
/** A hidden tab gets no frames, and should not leap ahead on its return. */
const LONGEST_FRAME_SECONDS = 0.5;

/** The object, and the values that a prop goes back to when it is left out. */
type Made = ReturnType<typeof describe>;

function describe(object: SkyObject) {
  const { sky, discLimit } = object;
  return { object, sky, discLimit, look: sky.look(), sun: sky.almanac().sun, hasWeather: false, hasOwnClouds: false };
}

/** It is made in an effect, so each that React asks for is also disposed of. */
function useSkyObject(props: SkyProps): Made | undefined {
  const { clouds, sources, world, quality, environmentPixels, shadowWidth, shadowPixels, cloudShadows = true } = props;
  const renderer = useThree((state) => state.gl);
  const scene = useThree((state) => state.scene);
  const files = use(filesFor(isA(renderer, 'isWebGPURenderer'), clouds, sources));
  const options = { quality, environmentPixels, shadowWidth, shadowPixels };
  const [made, setMade] = useState<Made>();
  useEffect(() => {
    const sky = CoreSky.start(files, { world });
    const object = new SkyObject(sky, renderer, options);
    if (cloudShadows) object.castShadowsOn(scene);
    setMade(describe(object));
    return () => sky.dispose();
  }, [files, renderer, scene, cloudShadows, JSON.stringify([world, options])]);
  return made;
}

/** An effect for when there is a sky, and again whenever `values` change. */
function useSetting(made: Made | undefined, values: unknown[], set: (made: Made) => unknown): void {
  const invalidate = useThree((state) => state.invalidate);
  useEffect(() => {
    if (!made || made.sky.isDisposed) return undefined;
    const undo = set(made);
    invalidate();
    return typeof undo === 'function' ? (undo as () => void) : undefined;
  }, [made, ...values]);
}

/** Returns what puts the earlier value back. */
function lend<Key extends 'fog' | 'environment'>(scene: Scene, key: Key, value: Scene[Key]): () => void {
  const earlier = scene[key];
  scene[key] = value;
  return () => {
    if (scene[key] === value) scene[key] = earlier;
  };
}

function useSettings(made: Made | undefined, props: SkyProps, transition: number): void {
  const { weather = 'scattered', sun, calendar, look, seed = DEFAULT_SEED, ownClouds, discLimit } = props;
  const { ambient = 'environment', fog = true, budget = 0 } = props;
  const scene = useThree((state) => state.scene);
  useSetting(made, [seed], ({ sky }) => sky.setSeed(seed));
  useSetting(made, [JSON.stringify(look)], ({ sky, look: usual }) =>
    sky.setLook(resolveLook(sky.library, look ?? {}, 'look', usual)),
  );
  useSetting(made, [JSON.stringify([sun, calendar])], (usual) => {
    atMostOne({ sun, calendar }, '<Sky>', ['sun', 'calendar']);
    if (calendar) usual.sky.setCalendar(calendar);
    else usual.sky.setSun(sun ?? usual.sun);
  });
  useSetting(made, [JSON.stringify(weather)], (state) => {
    // A prop says the whole weather, where a request would keep what it does not name.
    const isWhole = typeof weather !== 'object' || (weather.preset ?? weather.metar) !== undefined;
    const whole = isWhole ? weather : ({ ...weather, preset: 'scattered' } as const);
    if (state.hasWeather && transition !== 0) state.sky.changeWeather(whole, transition);
    else state.sky.jumpWeather(whole);
    state.hasWeather = true;
  });
  useSetting(made, [ownClouds], (state) => {
    if (ownClouds) state.sky.setClouds(ownClouds);
    else if (state.hasOwnClouds) state.sky.resetClouds();
    state.hasOwnClouds = !!ownClouds;
  });
  useSetting(made, [discLimit], (usual) => (usual.object.discLimit = discLimit ?? usual.discLimit));
  useSetting(made, [budget], ({ object }) => (object.budget = budget));
  useSetting(made, [fog], ({ object }) => fog && lend(scene, 'fog', object.fog));
  useSetting(
    made,
    [ambient],
    ({ object }) => ambient === 'environment' && lend(scene, 'environment', object.environment),
  );
}

/** A moving sky that lights its scene. It suspends while its files load. */
export function Sky(props: SkyProps): ReactNode {
  const { speed = 1, time, light = true, ambient, castShadow = false, ref } = props;
  const runs = useThree((state) => state.frameloop !== 'demand') && speed !== 0 && time === undefined;
  const made = useSkyObject(props);
  const clock = useRef(0);
  useSettings(made, props, props.transition ?? (runs ? TRANSITION_SECONDS : 0));
  useSetting(made, [time, speed], ({ sky }) => {
    finite(time ?? 0, 'time');
    // Or a storm that is sped up would flash too often to be safe.
    sky.setPace(finite(speed, 'speed'));
  });
  useFrame(({ camera, scene }, seconds) => {
    if (!made?.hasWeather || made.sky.isDisposed) return;
    clock.current = time ?? clock.current + speed * Math.min(seconds, LONGEST_FRAME_SECONDS);
    made.object.update(clock.current, camera);
    publishLight(scene, made.sky);
  }, FRAME_PRIORITY);

  if (!made) return null;
  const { object } = made;
  return createElement(
    Fragment,
    { key: object.uuid },
    createElement('primitive', { object, ref }),
    light && createElement('primitive', { object: object.light, castShadow }),
    ambient === 'hemisphere' && createElement('primitive', { object: object.skylight }),
  );
}
