// The scene: a sky, and some land for it to light.
import { SkyObject, type Sky } from 'billow/three';
import { Group, MathUtils, PerspectiveCamera, Scene, Vector3, type WebGLRenderer } from 'three';
import { makeHills } from './hills.js';
import { Lake } from './lake.js';
import { photographSky } from './photograph.js';
import { within, type State } from './state.js';

const EYE_HEIGHT = 40;
/** Metres a second. */
const AIRSPEED = 150;
/** A dense screen gains little from more, as clouds are soft. */
const MAX_PIXELS = 2.1e6;
const MIRROR_SCALE = 0.45;
/** Far beyond the hills, since a mirror tilts the far plane toward them. */
const FAR = 1e7;

export class Stage {
  readonly object: SkyObject;

  readonly #scene = new Scene();
  readonly #camera = new PerspectiveCamera(60, 1, 10, FAR);
  /** A headset moves the camera within this. */
  readonly #body = new Group().add(this.#camera);
  readonly #land = new Group();
  readonly #lake = new Lake();
  #rippleTime = 0;
  #photographIsStale = true;

  constructor(
    sky: Sky,
    private readonly renderer: WebGLRenderer,
  ) {
    const object = (this.object = new SkyObject(sky, renderer, { shadowWidth: 24000 }));
    const hills = makeHills();
    object.shareToneCurve();
    object.castShadowsOn(hills.material);
    this.#scene.add(this.#body, object, object.light, object.skylight, this.#land.add(hills, this.#lake));
    this.#scene.fog = object.fog;
  }

  skyHasChanged(): void {
    this.#photographIsStale = true;
  }

  /** `seconds` have passed since the frame before. */
  draw(state: State, seconds: number): void {
    const { object } = this;
    const isLive = state.method === 'billboards';
    if (isLive) state.time += seconds * state.pace;
    this.#rippleTime += seconds * Math.min(state.pace, 1);
    this.#frame(state);
    this.#fly(state, isLive ? seconds * Math.min(state.pace, 1) : 0);
    object.update(state.time, this.#camera);

    if (!isLive && this.#photographIsStale) {
      Object.assign(object, { backdrop: 'atmosphere', clouds: true, outlines: false });
      object.setFaces(photographSky(this.renderer, object));
    }
    this.#photographIsStale = isLive;
    object.backdrop = state.method === 'billboards' ? 'atmosphere' : state.method;
    object.clouds = isLive;
    object.outlines = state.outlines;
    this.#land.visible = state.land;
    this.#lake.update(this.#rippleTime, object.skylight.color);
    this.renderer.render(this.#scene, this.#camera);
  }

  #fly(state: State, seconds: number): void {
    const { position } = this.#body;
    if (state.flying) {
      const step = this.#camera.getWorldDirection(new Vector3()).multiplyScalar(AIRSPEED * seconds);
      state.height = within('height', state.height + step.y);
      position.add(step).setY(state.height);
    } else {
      position.set(0, EYE_HEIGHT, 0);
    }
  }

  #frame({ yaw, pitch, fov }: State): void {
    const { xr } = this.renderer;
    if (xr.isPresenting) {
      const eye = xr.getCamera().cameras.at(0)?.viewport;
      if (eye) this.#sizeMirror(eye.width, eye.height);
      return;
    }
    const canvas = this.renderer.domElement;
    const scale = Math.min(devicePixelRatio, Math.sqrt(MAX_PIXELS / (canvas.clientWidth * canvas.clientHeight)));
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.ceil(side * scale) || 1);
    if (width !== canvas.width || height !== canvas.height) this.renderer.setSize(width, height, false);
    this.#sizeMirror(width, height);
    Object.assign(this.#camera, { fov, aspect: width / height }).updateProjectionMatrix();
    this.#camera.position.set(0, 0, 0);
    this.#camera.rotation.set(MathUtils.degToRad(pitch), MathUtils.degToRad(-yaw), 0, 'YXZ');
  }

  #sizeMirror(width: number, height: number): void {
    this.#lake.getRenderTarget().setSize(Math.ceil(width * MIRROR_SCALE), Math.ceil(height * MIRROR_SCALE));
  }
}
