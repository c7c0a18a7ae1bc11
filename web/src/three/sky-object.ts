import { BufferAttribute, BufferGeometry, DirectionalLight, HemisphereLight, LinearSRGBColorSpace } from 'three';
import { Mesh, MeshBasicMaterial, Vector3 } from 'three';
import type { Camera, FogExp2, Material, Object3D, Scene, Texture, WebGLRenderer } from 'three';
import { choice, fields, finite, flag, mustBe, refuse, whole } from '../checks.js';
import type { Statistics } from '../painter.js';
import { BACKDROPS, checkBudget, checkDiscLimit, type Backdrop, type Pass, type Quality } from '../pass.js';
import type { Photograph } from '../photograph.js';
import type { Light } from '../sky-types.js';
import { checkSky, type Sky } from '../sky.js';
import { CloudShadows } from './cloud-shadows.js';
import { Environment } from './environment.js';
import { FrameStart } from './frame-start.js';
import { isA, makeHost, type Host } from './host.js';
import { driveLight, driveSkylight, Haze } from './lights.js';
import { Staleness, type Moment } from './staleness.js';

/** A `WebGLRenderer`, or a `WebGPURenderer` that has been initialised. */
export type Renderer = WebGLRenderer | { readonly isWebGPURenderer: boolean };

export interface SkyObjectOptions {
  /** `medium` by default. */
  quality?: Quality;
  /** Texels across a face of `environment`, 16 to 2048; 128 by default. */
  environmentPixels?: number;
  /** World units across the map of cloud shadows, which is centred on the camera; 16 km by default. */
  shadowWidth?: number;
  /** Texels across that map, 16 to 4096; 512 by default. */
  shadowPixels?: number;
}

/** After all other opaque things, so that their pixels are skipped. */
const RENDER_ORDER = 1e9;
/** The time and the travel, in seconds and metres, after which each map is drawn again. */
const ENVIRONMENT_LIFE = [5, 200] as const;
const SHADOW_LIFE = [0.1, 100] as const;
/** Far past white under any tone mapping, yet low enough that three's bloom makes a glow of it. */
const DISC_LIMIT = 100;

/** Three draws nothing for it, but gives it a place in the frame. */
function emptyGeometry(): BufferGeometry {
  const geometry = new BufferGeometry();
  // A WebGPURenderer warns of either that is missing.
  for (const name of ['position', 'normal']) geometry.setAttribute(name, new BufferAttribute(new Float32Array(), 3));
  // A count of 0 would still be sent to WebGPU, which warns of it.
  geometry.setDrawRange(0, -1);
  return geometry;
}

/** A sky in a three.js scene. Its own position, rotation and scale do not matter. */
export class SkyObject extends Mesh<BufferGeometry, MeshBasicMaterial> {
  /** The sun, or at night the moon. Add it to the scene; `update` keeps it right. */
  readonly light = new DirectionalLight();
  /** The light of the rest of the sky, for a scene that does not use `environment`. */
  readonly skylight = new HemisphereLight();

  readonly #renderer: Renderer;
  readonly #options: SkyObjectOptions;
  readonly #host: Host;
  readonly #material: MeshBasicMaterial;
  readonly #haze: Haze;
  readonly #environment: Environment;
  readonly #environmentAge: Staleness;
  readonly #shadows: CloudShadows;
  readonly #shadowAge: Staleness;
  readonly #subject = { backdrop: 'atmosphere' as Backdrop, clouds: true };
  readonly #now: Moment = { time: 0, eye: new Vector3(), settings: '' };
  readonly #ahead = new Vector3(0, 0, -1);
  #outlines = false;
  #discLimit = DISC_LIMIT;
  #budget = 0;
  #sceneDepth: Texture | null = null;
  #mainCamera?: Camera;
  #photographs = 0;
  #environmentIsUsed = false;
  #complaint = '';
  /** While it is disposed of. */
  #left?: { parent: Object3D | null };

  constructor(
    readonly sky: Sky,
    renderer: Renderer,
    options: SkyObjectOptions = {},
  ) {
    super(emptyGeometry(), new MeshBasicMaterial({ depthWrite: false, fog: false }));
    checkSky(sky);
    const given = fields(options, 'options', ['quality', 'environmentPixels', 'shadowWidth', 'shadowPixels']);
    const { environmentPixels = 128, shadowPixels = 512, shadowWidth } = given;
    const facePixels = whole(environmentPixels, 'environmentPixels', 16, 2048);
    const mapPixels = whole(shadowPixels, 'shadowPixels', 16, 4096);
    const metre = 1 / sky.world.metresPerUnit;
    const mapWidth = shadowWidth === undefined ? 16000 * metre : finite(shadowWidth, 'shadowWidth');
    if (mapWidth < metre || mapWidth > 1e6 * metre) mustBe('shadowWidth', 'from 1 m to 1000 km', shadowWidth);
    const host = makeHost(sky, renderer, this.material, options.quality);

    this.name = 'Billow sky';
    this.frustumCulled = false;
    this.renderOrder = RENDER_ORDER;
    this.#renderer = renderer;
    this.#options = { ...options };
    this.#host = host;
    this.#material = this.material;
    this.add(new FrameStart((camera) => this.#prepare(camera)));
    this.#haze = new Haze((radiance) => host.toFogColour(radiance));
    this.#environment = new Environment(host.makeCubemap(facePixels));
    this.#environmentAge = new Staleness(ENVIRONMENT_LIFE[0], ENVIRONMENT_LIFE[1] * metre);
    this.#shadows = new CloudShadows(host.makeShadowMap(this.light), mapWidth, mapPixels);
    this.#shadowAge = new Staleness(SHADOW_LIFE[0], Math.min(SHADOW_LIFE[1] * metre, mapWidth / 20));
    sky.dependants.add(this);
    this.#driveLights();
  }

  /** For `scene.fog`: the haze that the camera is looking into. */
  get fog(): FogExp2 {
    return this.#haze;
  }

  /** For `scene.environment`: the sky without the sun. It costs nothing until it is first asked for. */
  get environment(): Texture {
    if (!this.#environmentIsUsed) this.redrawEnvironment();
    return this.#environment.cubemap.texture;
  }

  get backdrop(): Backdrop {
    return this.#subject.backdrop;
  }

  set backdrop(value: Backdrop) {
    this.#open();
    choice(value, 'backdrop', BACKDROPS);
    this.#host.painter.assertCanShow(value);
    this.#subject.backdrop = value;
  }

  /** Whether the clouds are drawn. */
  get clouds(): boolean {
    return this.#subject.clouds;
  }

  set clouds(value: boolean) {
    this.#open();
    this.#subject.clouds = flag(value, 'clouds');
  }

  /** Shows each billboard's polygon. */
  get outlines(): boolean {
    return this.#outlines;
  }

  set outlines(value: boolean) {
    this.#open();
    this.#outlines = flag(value, 'outlines');
  }

  /** The radiance to which the sun is held: the higher, the more it blooms. 0 leaves it and the moon out. */
  get discLimit(): number {
    return this.#discLimit;
  }

  set discLimit(value: number) {
    this.#open();
    this.#discLimit = checkDiscLimit(value);
  }

  /** The most that a frame of the sky should cost, in sky boxes. It gets coarser to keep to that. 0 is no limit. */
  get budget(): number {
    return this.#budget;
  }

  set budget(value: number) {
    this.#open();
    this.#budget = checkBudget(value);
  }

  /** The main camera's depths, from an earlier render into another target. Reachable clouds meet them softly. */
  get sceneDepth(): Texture | null {
    return this.#sceneDepth;
  }

  set sceneDepth(value: Texture | null) {
    this.#open();
    if (value !== null && !isA(value, 'isDepthTexture')) mustBe('sceneDepth', 'a DepthTexture or null', value);
    this.#sceneDepth = value;
  }

  /** Once a frame, before rendering: brings the sky and its light to a time in seconds, as seen by the main camera. */
  update(time: number, camera: Camera): void {
    this.#open();
    if (!isA(camera, 'isCamera')) mustBe('camera', 'a Camera', camera);
    const eye = camera.getWorldPosition(new Vector3());
    this.sky.update(time, eye);
    camera.getWorldDirection(this.#ahead);
    this.#mainCamera = camera;
    const { backdrop, clouds } = this.#subject;
    const context = [this.#host.painter.generation, this.#host.isLost];
    const settings = [this.sky.revision, context, this.#photographs, backdrop, clouds].join();
    Object.assign(this.#now, { time, eye, settings });

    const light = this.#driveLights();
    this.#shadows.findNewMaterials();
    if (this.#shadows.isUsed && this.#shadowAge.isDue(this.#now)) this.#shadows.redraw();
    if (this.#environmentIsUsed) {
      if (!this.#environment.isRenewing && this.#environmentAge.isDue(this.#now)) this.#environment.startRenewing();
      this.#environment.advance(this.#subject, light, false);
    }
  }

  /** `update` renews the environment over up to six frames. This does it now, for a still or after a cut. */
  redrawEnvironment(): void {
    this.#open();
    this.#environmentIsUsed = true;
    this.#environmentAge.isDue(this.#now);
    this.#environment.advance(this.#subject, this.sky.light(), true);
  }

  /**
   * Lets the clouds' shadows move over a lit material and its clones, or over all that is or ever will be in a scene or
   * a group. Other materials dim as a whole when the camera is in shadow.
   */
  castShadowsOn(receiver: Material | Object3D): void {
    this.#open();
    if (!isA(receiver, 'isMaterial') && !isA(receiver, 'isObject3D')) {
      mustBe('what takes shadows', 'a Material or an Object3D', receiver);
    }
    this.#shadows.castOn(receiver);
    this.#driveLights();
  }

  /** Makes the sky's own tone curve the renderer's, so that the scene and its reflections match the sky. */
  shareToneCurve(): void {
    this.#open();
    this.#host.shareToneCurve();
  }

  /** For the dome and the box. Equirectangular: north in the middle, east to the right, the zenith along the top. */
  setPanorama(panorama: Photograph): void {
    this.#open();
    this.#host.painter.setPanorama(panorama);
    this.#photographs++;
  }

  /** The same from six equal squares, in the usual order: posx, negx, posy, negy, posz, negz. */
  setFaces(faces: readonly Photograph[]): void {
    this.#open();
    this.#host.painter.setFaces(faces);
    this.#photographs++;
  }

  statistics(): Statistics {
    this.#open();
    return this.#host.painter.statistics();
  }

  /**
   * Frees what it holds on the GPU, and leaves the scene. The sky lives on. If it is used again, as React's StrictMode
   * does, it comes back as it was.
   */
  override dispose(): void {
    this.#left ??= { parent: this.parent };
    this.removeFromParent();
    this.sky.dependants.delete(this);
    this.#shadows.map.clear();
    this.#host.painter.dispose();
    this.dispatchEvent({ type: 'dispose' });
    for (const each of [this.#environment.cubemap, this.#material, this.geometry, this.light]) each.dispose();
  }

  override clone(recursive?: boolean): this {
    return new SkyObject(this.sky, this.#renderer, this.#options).copy(this, recursive) as this;
  }

  override copy(source: this, recursive?: boolean): this {
    const { geometry, material } = this;
    super.copy(source, false);
    // Each has a FrameStart of its own.
    const children = recursive === false ? [] : source.children.filter((child) => !(child instanceof FrameStart));
    for (const child of children) this.add(child.clone());
    return Object.assign(this, { geometry, material: material.copy(source.material) });
  }

  override onAfterRender(renderer: Renderer, _scene: Scene, camera: Camera, _: unknown, material: Material): void {
    // A pass for depths, normals or masks puts its own material on everything, and wants no sky.
    if (material !== this.#material) return;
    this.#paint(camera, (pass) => {
      if (renderer !== this.#renderer) refuse('each renderer needs a SkyObject of its own');
      this.#host.draw(camera, pass);
    });
  }

  /** The off-screen work for each of a render's views, so that drawing them switches no framebuffer. */
  #prepare(camera: Camera): void {
    let isShown = this.material.visible && this.layers.test(camera.layers);
    this.traverseAncestors((each) => (isShown &&= !(each as Partial<Scene>).overrideMaterial));
    if (isShown) this.#paint(camera, (pass) => this.#host.prepare(camera, pass));
  }

  /** In the midst of three's render. An error that was thrown through that would leave its stacks wrong for good. */
  #paint(camera: Camera, work: (pass: Pass) => void): void {
    try {
      this.#open();
      const { generation } = this.#host.painter;
      const settings = { outlines: this.#outlines, discLimit: this.#discLimit, budget: this.#budget };
      work({ ...this.#subject, ...settings, sceneDepth: this.#depthsFor(camera) });
      // New tones rebuild the painter, and the map of shadows goes with the old one.
      if (this.#shadows.isUsed && generation !== this.#host.painter.generation) this.#shadows.redraw();
    } catch (error) {
      if (this.#complaint !== String(error)) console.error(error);
      this.#complaint = String(error);
    }
  }

  /** A mirror or a headset sees other depths, and the render that makes them cannot also read them. */
  #depthsFor(camera: Camera): object | undefined {
    const depths = this.#sceneDepth;
    if (!depths || camera !== this.#mainCamera || isA(camera, 'isArrayCamera')) return undefined;
    const isDrawnNow = (this.#renderer as WebGLRenderer).getRenderTarget()?.depthTexture === depths;
    return isDrawnNow ? undefined : this.#host.objectOf(depths);
  }

  /** Undoes `dispose`, unless the sky has gone too. */
  #open(): void {
    if (!this.#left) return;
    this.#host.painter.open();
    this.sky.dependants.add(this);
    if (!this.parent) this.#left.parent?.add(this);
    this.#left = undefined;
  }

  #driveLights(): Light {
    const { sky } = this;
    const light = sky.light();
    driveLight(this.light, light, this.#shadows.aim(light.direction, sky.transmittance()));
    driveSkylight(this.skylight, light, sky.world.up);
    this.#haze.density = light.hazeDensity;
    this.#haze.radiance.setRGB(...sky.haze(this.#ahead), LinearSRGBColorSpace);
    return light;
  }
}
