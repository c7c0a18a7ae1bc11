import {
  BufferGeometry,
  DirectionalLight,
  HemisphereLight,
  LinearSRGBColorSpace,
  Mesh,
  MeshBasicMaterial,
} from 'three';
import { CustomToneMapping, SRGBColorSpace, Vector3, Vector4 } from 'three';
import type { ArrayCamera, Camera, FogExp2, Material, Object3D, Scene, Texture, WebGLRenderer } from 'three';
import { choice, fields, finite, flag, mustBe, refuse, whole } from '../checks.js';
import { BACKDROPS, checkDiscLimit, type Backdrop, type Pass, type Quality } from '../pass.js';
import type { Photograph } from '../photograph.js';
import { SkyRenderer, type Statistics } from '../renderer.js';
import type { Light } from '../sky-types.js';
import { checkSky, type Sky } from '../sky.js';
import { CloudShadows } from './cloud-shadows.js';
import { ThreeEngine } from './engine.js';
import { Environment } from './environment.js';
import { FrameStart } from './frame-start.js';
import { driveLight, driveSkylight, Haze } from './lights.js';
import { Staleness, type Moment } from './staleness.js';
import { applyTones, installToneCurve, isEncoded, toneCurveFor, tonesFor, type Tones } from './tone-mapping.js';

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

const isA = (value: unknown, mark: string) => (value as Record<string, unknown> | null)?.[mark] === true;

/** A sky in a three.js scene. Its own position, rotation and scale do not matter. */
export class SkyObject extends Mesh<BufferGeometry, MeshBasicMaterial> {
  /** The sun, or at night the moon. Add it to the scene; `update` keeps it right. */
  readonly light = new DirectionalLight();
  /** The light of the rest of the sky, for a scene that does not use `environment`. */
  readonly skylight = new HemisphereLight();

  readonly #renderer: WebGLRenderer;
  readonly #options: SkyObjectOptions;
  readonly #painter: SkyRenderer;
  readonly #material: MeshBasicMaterial;
  readonly #haze: Haze;
  readonly #environment: Environment;
  readonly #environmentAge: Staleness;
  readonly #shadows: CloudShadows;
  readonly #shadowAge: Staleness;
  readonly #subject = { backdrop: 'atmosphere' as Backdrop, clouds: true };
  readonly #now: Moment = { time: 0, eye: new Vector3(), settings: '' };
  readonly #ahead = new Vector3(0, 0, -1);
  #tones: Tones;
  #outlines = false;
  #discLimit = DISC_LIMIT;
  #photographs = 0;
  #environmentIsUsed = false;
  #complaint = '';

  constructor(
    readonly sky: Sky,
    renderer: WebGLRenderer,
    options: SkyObjectOptions = {},
  ) {
    // Three draws nothing for it, but gives it a place in the frame and sets the material's stencil test.
    super(new BufferGeometry(), new MeshBasicMaterial({ depthWrite: false, fog: false }));
    checkSky(sky);
    if (!isA(renderer, 'isWebGLRenderer')) mustBe('renderer', 'a WebGLRenderer', renderer);
    const given = fields(options, 'options', ['quality', 'environmentPixels', 'shadowWidth', 'shadowPixels']);
    const { environmentPixels = 128, shadowPixels = 512, shadowWidth } = given;
    const facePixels = whole(environmentPixels, 'environmentPixels', 16, 2048);
    const mapPixels = whole(shadowPixels, 'shadowPixels', 16, 4096);
    const metre = 1 / sky.world.metresPerUnit;
    const mapWidth = shadowWidth === undefined ? 16000 * metre : finite(shadowWidth, 'shadowWidth');
    if (mapWidth < metre || mapWidth > 1e6 * metre) mustBe('shadowWidth', 'from 1 m to 1000 km', shadowWidth);
    const painter = new SkyRenderer(sky, renderer.getContext() as WebGL2RenderingContext, { quality: options.quality });

    this.name = 'Billow sky';
    this.frustumCulled = false;
    this.renderOrder = RENDER_ORDER;
    this.#renderer = renderer;
    this.#options = { ...options };
    this.#painter = painter;
    this.#material = this.material;
    this.#tones = tonesFor(renderer, true, null);
    painter.engine = new ThreeEngine(renderer);
    painter.toneCurve = toneCurveFor(this.#tones);
    this.add(new FrameStart((camera) => this.#prepare(camera)));
    this.#haze = new Haze((radiance) => applyTones(radiance, this.#currentTones(), renderer.toneMappingExposure));
    this.#environment = new Environment(renderer, painter, facePixels);
    this.#environmentAge = new Staleness(ENVIRONMENT_LIFE[0], ENVIRONMENT_LIFE[1] * metre);
    this.#shadows = new CloudShadows(painter, this.light, mapWidth, mapPixels);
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
    return this.#environment.target.texture;
  }

  get backdrop(): Backdrop {
    return this.#subject.backdrop;
  }

  set backdrop(value: Backdrop) {
    this.#painter.assertUsable();
    choice(value, 'backdrop', BACKDROPS);
    this.#painter.assertCanShow(value);
    this.#subject.backdrop = value;
  }

  /** Whether the clouds are drawn. */
  get clouds(): boolean {
    return this.#subject.clouds;
  }

  set clouds(value: boolean) {
    this.#painter.assertUsable();
    this.#subject.clouds = flag(value, 'clouds');
  }

  /** Shows each billboard's polygon. */
  get outlines(): boolean {
    return this.#outlines;
  }

  set outlines(value: boolean) {
    this.#painter.assertUsable();
    this.#outlines = flag(value, 'outlines');
  }

  /** The radiance to which the sun is held: the higher, the more it blooms. 0 leaves it and the moon out. */
  get discLimit(): number {
    return this.#discLimit;
  }

  set discLimit(value: number) {
    this.#painter.assertUsable();
    this.#discLimit = checkDiscLimit(value);
  }

  /** Once a frame, before rendering: brings the sky and its light to a time in seconds, as seen by the main camera. */
  update(time: number, camera: Camera): void {
    this.#painter.assertUsable();
    if (!isA(camera, 'isCamera')) mustBe('camera', 'a Camera', camera);
    const eye = camera.getWorldPosition(new Vector3());
    this.sky.update(time, eye);
    camera.getWorldDirection(this.#ahead);
    const { backdrop, clouds } = this.#subject;
    const context = [this.#painter.generation, this.#renderer.getContext().isContextLost()];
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
    this.#painter.assertUsable();
    this.#environmentIsUsed = true;
    this.#environmentAge.isDue(this.#now);
    this.#environment.advance(this.#subject, this.sky.light(), true);
  }

  /**
   * Lets the clouds' shadows move over a lit material and its clones, or over all that is or ever will be in a scene or
   * a group. Other materials dim as a whole when the camera is in shadow.
   */
  castShadowsOn(receiver: Material | Object3D): void {
    this.#painter.assertUsable();
    if (!isA(receiver, 'isMaterial') && !isA(receiver, 'isObject3D')) {
      mustBe('what takes shadows', 'a Material or an Object3D', receiver);
    }
    this.#shadows.castOn(receiver);
    this.#driveLights();
  }

  /** Makes the sky's own tone curve the renderer's, so that the scene and its reflections match the sky. */
  shareToneCurve(): void {
    this.#painter.assertUsable();
    installToneCurve(this.#painter.hostGlsl);
    this.#renderer.toneMapping = CustomToneMapping;
  }

  /** For the dome and the box. Equirectangular: north in the middle, east to the right, the zenith along the top. */
  setPanorama(panorama: Photograph): void {
    this.#painter.setPanorama(panorama);
    this.#photographs++;
  }

  /** The same from six equal squares, in the usual order: posx, negx, posy, negy, posz, negz. */
  setFaces(faces: readonly Photograph[]): void {
    this.#painter.setFaces(faces);
    this.#photographs++;
  }

  statistics(): Statistics {
    return this.#painter.statistics();
  }

  /** Frees what it holds on the GPU, and leaves the scene. The sky lives on. */
  override dispose(): void {
    this.removeFromParent();
    this.sky.dependants.delete(this);
    this.#painter.dispose();
    this.#shadows.clear();
    this.dispatchEvent({ type: 'dispose' });
    for (const each of [this.#environment.target, this.#material, this.geometry, this.light]) each.dispose();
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

  override onAfterRender(renderer: WebGLRenderer, _scene: Scene, camera: Camera, _: unknown, material: Material): void {
    // A pass for depths, normals or masks puts its own material on everything, and wants no sky.
    if (material !== this.#material) return;
    this.#paint(() => {
      if (renderer !== this.#renderer) refuse('each WebGLRenderer needs a SkyObject of its own');
      this.#painter.draw(camera.matrixWorldInverse.elements, camera.projectionMatrix.elements, this.#currentPass());
    });
  }

  /** The off-screen work for each of a render's views, so that drawing them switches no framebuffer. */
  #prepare(camera: Camera): void {
    let isShown = this.material.visible && this.layers.test(camera.layers);
    this.traverseAncestors((each) => (isShown &&= !(each as Partial<Scene>).overrideMaterial));
    if (!isShown) return;
    const whole = this.#renderer.getCurrentViewport(new Vector4());
    this.#paint(() => {
      for (const view of isA(camera, 'isArrayCamera') ? (camera as ArrayCamera).cameras : [camera]) {
        const { width, height } = (view !== camera && view.viewport) || whole;
        const matrices = [view.matrixWorldInverse.elements, view.projectionMatrix.elements] as const;
        this.#painter.prepare(...matrices, Math.trunc(width), Math.trunc(height), this.#currentPass());
      }
    });
  }

  /** In the midst of three's render. An error that was thrown through that would leave its stacks wrong for good. */
  #paint(work: () => void): void {
    try {
      const { generation } = this.#painter;
      this.#adopt(this.#currentTones());
      work();
      // New tones rebuild the painter, and the map of shadows goes with the old one.
      if (this.#shadows.isUsed && generation !== this.#painter.generation) this.#shadows.redraw();
    } catch (error) {
      if (this.#complaint !== String(error)) console.error(error);
      this.#complaint = String(error);
    }
  }

  #currentTones(): Tones {
    return tonesFor(this.#renderer, this.#material.toneMapped);
  }

  #currentPass(): Pass {
    const renderer = this.#renderer;
    const tones = this.#currentTones();
    const output = tones.operator === undefined ? 'hdr' : isEncoded(tones) ? 'display' : 'linear';
    return {
      ...this.#subject,
      output,
      outlines: this.#outlines,
      discLimit: this.#discLimit,
      depth: renderer.state.buffers.depth.getReversed() ? 'far-is-zero' : 'far-is-one',
      dither: output === 'display' || renderer.getRenderTarget()?.texture.colorSpace === SRGBColorSpace,
      toneValues: [renderer.toneMappingExposure, 0, 0, 0],
    };
  }

  #adopt(tones: Tones): void {
    if (tones.operator === undefined) return;
    if (tones.operator !== this.#tones.operator || tones.colourSpace !== this.#tones.colourSpace) {
      this.#tones = tones;
      this.#painter.toneCurve = toneCurveFor(tones);
    }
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
