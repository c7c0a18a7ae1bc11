// Turning and zooming, by mouse, touch and keyboard.
import { MathUtils } from 'three';
import { within, type State } from './state.js';

const ZOOM_PER_KEY = 1.1;
const ZOOM_PER_WHEEL_PIXEL = 1.001;
/** Of the view's height. */
const TURN_PER_KEY = 0.07;

const KEYS: Partial<Record<string, [right: number, up: number, zoom: number]>> = {
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
  ArrowUp: [0, 1, 0],
  ArrowDown: [0, -1, 0],
  '+': [0, 0, -1],
  '=': [0, 0, -1],
  '-': [0, 0, 1],
};

export function lookAround(canvas: HTMLCanvasElement, state: State, onChange: () => void): void {
  const pointers = new Map<number, PointerEvent>();

  function move(right: number, up: number, widen: number): void {
    state.yaw = MathUtils.euclideanModulo(state.yaw + right * state.fov + 180, 360) - 180;
    state.pitch = within('pitch', state.pitch + up * state.fov);
    state.fov = within('fov', state.fov * widen);
    onChange();
  }

  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
  });
  canvas.addEventListener('lostpointercapture', (event) => pointers.delete(event.pointerId));
  canvas.addEventListener('pointermove', (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((each) => each !== event);
    const spread = ({ x, y }: PointerEvent) => (other ? Math.hypot(x - other.x, y - other.y) + 1 : 1);
    const scale = canvas.clientHeight * pointers.size;
    move((before.x - event.x) / scale, (event.y - before.y) / scale, spread(before) / spread(event));
  });
  canvas.addEventListener('wheel', (event) => move(0, 0, ZOOM_PER_WHEEL_PIXEL ** event.deltaY), { passive: true });
  canvas.addEventListener('keydown', (event) => {
    const step = KEYS[event.key];
    if (!step || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    move(step[0] * TURN_PER_KEY, step[1] * TURN_PER_KEY, ZOOM_PER_KEY ** step[2]);
  });
}
