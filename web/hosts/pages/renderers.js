// One SkyObject class and one scene, in a WebGLRenderer and in a WebGPURenderer. Each check gives how far apart their
// pictures are. A software renderer compiles slowly, so the checks share their renderers.
import { Sky, SkyObject, SkyRenderer } from 'billow/three';
import { SkyObject as SameObject } from 'billow/three/webgpu';
import { GpuSkyRenderer } from 'billow/webgpu';
import * as THREE from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { mrt, normalView, output, pass } from 'three/tsl';
import * as NODES from 'three/webgpu';
import { wgslOf } from '../../node_modules/billow/dist/webgpu/wgsl.js';
import { ENTRY_POINTS } from '../../node_modules/billow/dist/webgpu/wgsl-table.js';
import { difference, halved, pixelsOf, skyAndCloud } from './pixels.js';

const [WIDTH, HEIGHT] = [240, 144];
const AFTERNOON = { azimuth: 230, elevation: 40 };
/** For checks that are not of tone mapping: the two renderers of three 0.180 have slightly different ACES curves. */
const OWN_CURVE = { tones: THREE.NoToneMapping };

const sky = await Sky.create({ clouds: 'small' });
const device = await (await navigator.gpu.requestAdapter()).requestDevice();
let stages = [];

function makeCamera(pitch = 20, aspect = WIDTH / HEIGHT) {
  const camera = new THREE.PerspectiveCamera(60, aspect, 1, 1e5);
  camera.position.y = 2;
  camera.rotation.set(THREE.MathUtils.degToRad(pitch), 0.4, 0, 'YXZ');
  camera.updateMatrixWorld();
  return camera;
}

export async function start(options) {
  const renderers = [new THREE.WebGLRenderer(options), new NODES.WebGPURenderer(options)];
  await renderers[1].init();
  for (const { object } of stages) object.dispose();
  stages = renderers.map((renderer) => {
    renderer.setSize(WIDTH, HEIGHT);
    return { renderer, object: new SkyObject(sky, renderer, { shadowPixels: 128, environmentPixels: 64 }) };
  });
  return { isSameClass: SkyObject === SameObject, usesWebGpu: !!renderers[1].backend.isWebGPUBackend };
}

/** `arrange` may give a function that renders in place of the usual one. */
function shootBoth(arrange = () => undefined, { weather = 'scattered', sun = AFTERNOON, frames = 1, tones } = {}) {
  sky.jumpWeather(weather);
  sky.setSun(sun);
  return stages.map(({ renderer, object }) => {
    const stage = { renderer, object, scene: new THREE.Scene().add(object), camera: makeCamera() };
    // An ArrayCamera leaves its last viewport behind.
    renderer.setViewport(0, 0, WIDTH, HEIGHT);
    renderer.toneMapping = tones ?? THREE.ACESFilmicToneMapping;
    const render = arrange(stage) ?? (() => renderer.render(stage.scene, stage.camera));
    for (let frame = 0; frame < frames; frame++) {
      object.update(100 + frame / 10, stage.camera);
      // A WebGPURenderer reads its lights once for each of the browser's frames, and these pictures wait for none.
      renderer._nodes?.nodeFrame.update();
      render();
    }
    return pixelsOf(renderer.domElement);
  });
}

/** The two renderers dither differently, which alone puts them half a level apart. */
const apartOf = (pictures) => difference(...pictures.map((pixels) => halved(pixels, WIDTH)));
const apart = (...values) => apartOf(shootBoth(...values));

function addCard({ scene, camera }, x, settings) {
  const card = new THREE.Mesh(new THREE.PlaneGeometry(5, 5), new THREE.MeshBasicMaterial(settings));
  card.position.set(x, 0, -10).applyMatrix4(camera.matrixWorld);
  card.quaternion.copy(camera.quaternion);
  scene.add(card);
}

export async function compileEveryShader() {
  const faults = [];
  for (const name of Object.keys(ENTRY_POINTS)) {
    for (const code of wgslOf(name)) {
      const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
      faults.push(...messages.map(({ message }) => `${name}: ${message}`));
    }
  }
  return { faults, count: Object.keys(ENTRY_POINTS).length };
}

/** Without three. Gives each case's two pictures. */
function shootBare(cases) {
  const contextOf = (...values) => new OffscreenCanvas(WIDTH, HEIGHT).getContext(...values);
  const [gl, context] = [contextOf('webgl2', { antialias: false }), contextOf('webgpu')];
  const target = { colorFormats: ['rgba8unorm'], width: WIDTH, height: HEIGHT };
  context.configure({ device, format: 'rgba8unorm' });
  const painters = [new SkyRenderer(sky, gl), new GpuSkyRenderer(sky, device)];
  const data = new Uint8Array(4 * 16 * 16).map((_, i) => (i % 4 === 3 ? 255 : (i * (1 + (i % 4))) >> 3));
  for (const painter of painters) painter.setFaces(new Array(6).fill({ width: 16, height: 16, data }));
  const { matrixWorldInverse, projectionMatrix } = makeCamera();
  const results = cases.map(({ weather = 'scattered', sun = AFTERNOON, look, ...settings }) => {
    const values = [matrixWorldInverse.elements, projectionMatrix.elements, settings];
    sky.jumpWeather(weather);
    sky.setSun(sun);
    sky.setLook({ style: 'natural', reachable: false, ...look });
    for (let frame = 0; frame < 3; frame++) {
      sky.update(frame / 10, [0, 2, 0]);
      painters[0].draw(...values);
      const commands = device.createCommandEncoder();
      const view = context.getCurrentTexture().createView();
      const encoder = commands.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] });
      painters[1].draw(encoder, target, ...values);
      encoder.end();
      device.queue.submit([commands.finish()]);
    }
    return [pixelsOf(gl.canvas), pixelsOf(context.canvas)];
  });
  for (const painter of painters) painter.dispose();
  sky.setLook({ style: 'natural', reachable: false });
  return results;
}

/** Two rasterisers choose other pixels for a line, so outlines are compared by how much of the picture they change. */
export function bareSkies(cases) {
  const paper = [false, true].map((outlines) => ({ weather: 'paper', outlines }));
  const [plain, outlined, ...others] = shootBare([...paper, ...Object.values(cases)]);
  const levels = Object.fromEntries(Object.keys(cases).map((name, i) => [name, difference(...others[i])]));
  return {
    levels: { ...levels, paper: difference(...plain) },
    outlines: plain.map((pixels, i) => difference(pixels, outlined[i])),
  };
}

export async function refusals() {
  const painter = new GpuSkyRenderer(sky, device);
  const { matrixWorldInverse, projectionMatrix } = makeCamera();
  const encoder = { setViewport() {} };
  const draw = (target) => painter.draw(encoder, target, matrixWorldInverse.elements, projectionMatrix.elements);
  const calls = [
    () => new SkyObject(sky, new NODES.WebGPURenderer()),
    () => new GpuSkyRenderer(sky, undefined),
    () => draw({ colorFormats: [], width: 1, height: 1 }),
    () => draw({ colorFormats: ['rgba8unorm'], width: NaN, height: 1 }),
    () => painter.drawEnvironment(device.createTexture({ size: [4, 4, 6], format: 'rgba8unorm', usage: 4 })),
    () => painter.drawShadows(-1, 16),
    () => [painter.dispose(), painter.drawShadows(1000, 16)],
  ];
  return calls.map((call) => {
    try {
      return `took ${call()}`;
    } catch (error) {
      return `${error.name}: ${error.message}`;
    }
  });
}

export function skies(underAces) {
  const pictures = shootBoth(undefined, { frames: 4, ...(!underAces && OWN_CURVE) });
  return { shares: skyAndCloud(pictures[1]), scattered: difference(...pictures) };
}

export function otherTones() {
  return {
    ownCurve: apart(undefined, OWN_CURVE),
    sharedCurve: apart(({ object }) => object.shareToneCurve()),
    overcast: apart(undefined, { weather: 'overcast' }),
  };
}

/**
 * Facing a low sun. A WebGLRenderer blends after its tone curve on the canvas, and before it in a composer, as a
 * WebGPURenderer always does.
 */
export function sunset() {
  const facingSun = { sun: { azimuth: 340, elevation: 3 } };
  const inComposer = ({ renderer, scene, camera }) => {
    if (!renderer.isWebGLRenderer) return undefined;
    const composer = new EffectComposer(renderer);
    for (const each of [new RenderPass(scene, camera), new OutputPass()]) composer.addPass(each);
    return () => composer.render();
  };
  return { onCanvas: apart(undefined, facingSun), inComposer: apart(inComposer, facingSun) };
}

/** Three's own draws, before the sky's and after. They are black, which blends alike before and after a tone curve. */
export function amongObjects() {
  const withCards = (stage) => {
    addCard(stage, -4, { color: 0 });
    addCard(stage, 4, { color: 0, transparent: true });
  };
  const pictures = shootBoth(withCards, OWN_CURVE);
  return { apart: apartOf(pictures), cards: difference(pictures[1], shootBoth(undefined, OWN_CURVE)[1]) };
}

/** A black slope sinks into a deck, in the top half of the view. Gives the shares of that half which are part hidden. */
export function withSceneDepth() {
  const deck = { weather: { layers: [{ type: 'stratus', cover: 1, base: 500, top: 900 }] } };
  const overSlope = (isSoft) => (stage) => {
    const { renderer, object, scene } = stage;
    const camera = (stage.camera = makeCamera(-90));
    camera.position.y = 1500;
    camera.updateMatrixWorld();
    const slope = new THREE.Mesh(new THREE.PlaneGeometry(3000, 900), new THREE.MeshBasicMaterial({ color: 0 }));
    slope.position.set(0, 450, -750).applyMatrix4(camera.matrixWorld);
    slope.quaternion.copy(camera.quaternion);
    scene.add(slope.rotateY(0.2));
    const Target = renderer.isWebGLRenderer ? THREE.WebGLRenderTarget : THREE.RenderTarget;
    const depths = new Target(WIDTH, HEIGHT, { depthTexture: new THREE.DepthTexture(WIDTH, HEIGHT, THREE.FloatType) });
    object.sceneDepth = isSoft ? depths.depthTexture : null;
    return () => {
      object.visible = false;
      renderer.setRenderTarget(depths);
      renderer.render(scene, camera);
      object.visible = true;
      renderer.setRenderTarget(null);
      renderer.render(scene, camera);
    };
  };
  const partHidden = (pixels) =>
    pixels.subarray(0, pixels.length / 2).filter((level, i) => i % 4 === 1 && level > 10 && level < 150).length /
    (pixels.length / 8);
  sky.setLook({ reachable: true });
  const [soft, hard] = [true, false].map((isSoft) => shootBoth(overSlope(isSoft), deck).map(partHidden));
  sky.setLook({ reachable: false });
  return { soft, hard };
}

export function withStencil() {
  const stencil = { stencilWrite: true, stencilRef: 3 };
  const pictures = shootBoth((stage) => {
    addCard(stage, 0, { ...stencil, stencilZPass: THREE.ReplaceStencilOp, colorWrite: false, depthWrite: false });
    Object.assign(stage.object.material, stencil, { stencilFunc: THREE.EqualStencilFunc });
    stage.renderer.setClearColor(0, 1);
  });
  for (const { object } of stages) object.material.stencilWrite = false;
  return { apart: apartOf(pictures), masked: difference(pictures[1], shootBoth()[1]) };
}

export function splitScreen() {
  const split = (stage) => {
    const views = [10, 50].map((pitch, i) => {
      const viewport = new THREE.Vector4((i * WIDTH) / 2, 0, WIDTH / 2, HEIGHT);
      return Object.assign(makeCamera(pitch, WIDTH / 2 / HEIGHT), { viewport });
    });
    stage.camera = new THREE.ArrayCamera(views);
  };
  return apart(split, OWN_CURVE);
}

export async function throughPasses() {
  const { renderer, object } = stages[1];
  await renderer.compileAsync(new THREE.Scene().add(object), makeCamera());
  return apart(({ renderer, scene, camera }) => {
    if (renderer.isWebGLRenderer) return undefined;
    const passes = new (NODES.RenderPipeline ?? NODES.PostProcessing)(renderer);
    passes.outputNode = pass(scene, camera)
      .setMRT(mrt({ output, normal: normalView }))
      .getTextureNode('output');
    return () => passes.render();
  });
}

function overLand(change) {
  return (stage) => {
    const ground = new THREE.Mesh(
      new THREE.PlaneGeometry(12000, 12000),
      new THREE.MeshLambertMaterial({ color: 0x888888 }),
    );
    stage.scene.add(ground.rotateX(-Math.PI / 2), stage.object.light, stage.object.skylight);
    stage.camera = makeCamera(-80).translateZ(4000);
    stage.camera.updateMatrixWorld();
    return change?.(stage);
  };
}

export function lighting() {
  // Shadows are asked for after a first frame without them.
  const shaded = shootBoth(
    overLand(({ renderer, object, scene, camera }) => {
      renderer.render(scene, camera);
      object.castShadowsOn(scene);
    }),
  );
  return { apart: difference(...shaded), shadows: difference(shaded[1], shootBoth(overLand())[1]) };
}

export function fog() {
  const distant = (stage) => {
    addCard(stage, 0, { color: 0 });
    stage.scene.fog = stage.object.fog;
  };
  return apart(distant, { weather: { preset: 'clear', visibility: 2 } });
}

/** As a background, beside the sky itself. One that is mirrored or upside down is tens of levels off. */
export function environment() {
  const [, map] = shootBoth(({ renderer, object, scene, camera }) => () => {
    scene.background = object.environment;
    object.redrawEnvironment();
    object.visible = false;
    renderer.render(scene, camera);
    object.visible = true;
  });
  return difference(map, shootBoth()[1]);
}

export async function disposal() {
  const frames = [];
  const [, after] = shootBoth(
    overLand(({ renderer, object, scene, camera }) => {
      object.castShadowsOn(scene);
      void object.environment;
      frames.push(() => renderer.render(scene, camera));
    }),
  );
  for (const { object } of stages) object.dispose();
  await new Promise((resolve) => setTimeout(resolve, 10));
  // The land is still lit by the light, and must not read the freed map.
  frames[1]();
  const { object, renderer } = stages[1];
  const hasLeft = !object.parent;
  object.update(100, makeCamera(-80).translateZ(4000));
  frames[1]();
  return { hasLeft, isBack: !!object.parent, apart: difference(pixelsOf(renderer.domElement), after) };
}
