// <Sky> under StrictMode, in a canvas whose frames the checks draw themselves.
import { Canvas, useFrame, useThree } from '@react-three/fiber';
import { EffectComposer, ToneMapping } from '@react-three/postprocessing';
import { Sky, useSkyLight } from 'billow/react';
import * as Billow from 'billow/three';
import { ToneMappingMode } from 'postprocessing';
import { Component, createRef, StrictMode, Suspense, useEffect, useMemo } from 'react';
import { createRoot } from 'react-dom/client';
import { difference, pixelsOf, skyAndCloud } from './pixels.js';

const CAMERA = { fov: 60, position: [0, 2, 0], rotation: [0.35, 0, 0] };
const ref = createRef();
const seen = { fallbacks: 0, errors: [] };
let root, three, light, shown, gl;
let seconds = 0;

class Boundary extends Component {
  state = {};
  static getDerivedStateFromError = (error) => ({ error });
  componentDidCatch = (error) => seen.errors.push(error.message);
  render = () => (this.state.error ? null : this.props.children);
}

function Fallback() {
  useEffect(() => void seen.fallbacks++, []);
}

/** Beside the sky, not within it. */
function Probe({ children }) {
  const get = useThree((state) => state.get);
  const found = useSkyLight();
  useEffect(() => void ([three, light, shown] = [get, found, children]));
  return children;
}

async function until(isDone) {
  for (let tries = 0; !isDone(); tries++) {
    if (tries > 6000) throw new Error(`never: ${isDone}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  // Effects that are due.
  await new Promise((resolve) => setTimeout(resolve, 50));
}

async function show(content, key) {
  const children = (
    <Boundary key={key}>
      <Suspense fallback={<Fallback />}>{content}</Suspense>
    </Boundary>
  );
  root ??= createRoot(document.querySelector('#root'));
  root.render(
    <StrictMode>
      <Canvas frameloop="never" dpr={1} camera={CAMERA} gl={gl}>
        <StrictMode>
          <Probe>{children}</Probe>
        </StrictMode>
      </Canvas>
    </StrictMode>,
  );
  await until(() => shown === children);
}

async function showSky(props, beside) {
  await show(
    <>
      <Sky ref={ref} clouds="small" {...props} />
      {beside}
    </>,
  );
  await until(() => ref.current && (props?.fog === false || three().scene.fog));
}

function shoot(step = 0.1) {
  three().advance((seconds += step));
  return pixelsOf(three().gl.domElement);
}

export async function useWebGpu() {
  const { WebGPURenderer } = await import('three/webgpu');
  gl = async ({ canvas }) => {
    const renderer = new WebGPURenderer({ canvas });
    await renderer.init();
    return renderer;
  };
}

export async function mount() {
  await showSky({ speed: 200, sun: { azimuth: 90, elevation: 30 } });
  const [first, later] = [shoot(), shoot(0.4)];
  const { scene } = three();
  const object = ref.current;
  return {
    suspended: seen.fallbacks > 0,
    shares: skyAndCloud(first),
    moved: difference(first, later),
    children: scene.children.map((child) => child.type).sort(),
    lends: scene.fog === object.fog && scene.environment === object.environment,
    direction: light.direction.toArray().map((part) => +part.toFixed(1) || 0),
    lightAgrees: light.direct.g === object.sky.light().direct[1] && light.transmittance === object.sky.transmittance(),
  };
}

export async function changeProps() {
  const object = ref.current;
  const describe = () => {
    const { sky } = object;
    return { cover: sky.weather().layers[0].cover, wind: sky.weather().wind.speed, exposure: sky.look().exposure };
  };
  await showSky({ weather: { cover: 0.2, wind: { speed: 30 } }, look: { exposure: 1 }, transition: 0 });
  shoot();
  const first = describe();
  await showSky({ weather: { cover: 0.8 }, speed: 20, ambient: 'hemisphere', fog: false, light: false });
  shoot(0.25);
  const halfway = describe();
  shoot(0.5);
  const { scene } = three();
  return {
    first,
    halfway,
    last: describe(),
    usualWind: object.sky.resolveWeather('scattered').wind.speed,
    isKept: ref.current === object,
    children: scene.children.map((child) => child.type).sort(),
    lends: !!(scene.fog ?? scene.environment),
  };
}

export async function throughEffects() {
  await showSky({ time: 0, ambient: false });
  const direct = shoot();
  await showSky(
    { time: 0, ambient: false },
    <EffectComposer multisampling={0}>
      <ToneMapping mode={ToneMappingMode.ACES_FILMIC} />
    </EffectComposer>,
  );
  shoot();
  const composed = shoot();
  return { apart: difference(direct, composed), isComposed: three().internal.priority > 0 };
}

export async function unmount() {
  const { sky } = ref.current;
  await show(null);
  shoot();
  const { scene } = three();
  return { left: [...scene.children, scene.fog, scene.environment].filter(Boolean).length, isFreed: sky.isDisposed };
}

/** The usual way to own a three.js object in React. */
export async function memoAndDispose() {
  const sky = await Billow.Sky.create({ clouds: 'small' });
  let disposals = 0;
  function Own() {
    const renderer = useThree((state) => state.gl);
    const object = useMemo(() => new Billow.SkyObject(sky, renderer), [renderer]);
    useEffect(() => () => void (disposals++, object.dispose()), [object]);
    useFrame(({ camera }) => object.update(0, camera));
    return <primitive object={object} />;
  }
  await show(<Own />);
  return { disposals, shares: skyAndCloud(shoot()) };
}

export async function mistakes() {
  // React reports what a boundary has caught.
  const { error } = console;
  const quiet = (event) => event.preventDefault();
  console.error = () => undefined;
  addEventListener('error', quiet);
  const wrong = [{ weather: 'sunny' }, { speed: NaN }, { sources: { wasm: new Uint8Array(8) } }];
  for (const [i, props] of wrong.entries()) {
    const before = seen.errors.length;
    await show(<Sky clouds="small" ambient={false} cloudShadows={false} {...props} />, i);
    await until(() => seen.errors.length > before);
  }
  console.error = error;
  removeEventListener('error', quiet);
  return [...new Set(seen.errors)];
}
