// One peer in a page, with the measurements that side-by-side.js takes of it.
import { FOV, PITCH, RADIANS } from './scene.js';

const FRAME_SECONDS = 1 / 60;

let peer;
let yaw = 0;

function readCanvas(width, height) {
  const { gl } = peer;
  const pixels = new Uint8Array(4 * width * height);
  const theirs = gl.getParameter(gl.READ_FRAMEBUFFER_BINDING);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, theirs);
  return pixels;
}

/** From the clouds over black and over white. */
function opacitiesByMatte(width, height) {
  const [overBlack, overWhite] = [0, 1].map((grey) => {
    peer.matte(grey);
    peer.frame(0, yaw);
    return readCanvas(width, height);
  });
  peer.matte();
  return (pixel) => 1 - (overWhite[4 * pixel + 1] - overBlack[4 * pixel + 1]) / 255;
}

window.bench = {
  async open(module, width, height, preset) {
    peer = await (await import(`./peers/${module}.js`)).create(width, height, preset);
    const { gl } = peer;
    return gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL);
  },

  setAmount(amount) {
    yaw = 0;
    peer.setAmount(amount);
  },

  /** Milliseconds for each frame, finished on the device. They run in one task, so the compositor stays out. */
  time(frames, degreesPerSecond = 0, pace = 1) {
    return Array.from({ length: frames }, () => {
      const start = performance.now();
      peer.frame(pace * FRAME_SECONDS, (yaw += degreesPerSecond * FRAME_SECONDS));
      readCanvas(1, 1);
      return performance.now() - start;
    });
  },

  /** The share of the pixels above the horizon where the clouds are more than half opaque. */
  cloudInView() {
    const { drawingBufferWidth: width, drawingBufferHeight: height } = peer.gl;
    const opacityAt = peer.opacities?.() ?? opacitiesByMatte(width, height);
    const horizon = Math.ceil((height / 2) * (1 - Math.tan(PITCH * RADIANS) / Math.tan((FOV / 2) * RADIANS)));
    let cloudy = 0;
    for (let pixel = horizon * width; pixel < height * width; pixel++) cloudy += opacityAt(pixel) > 0.5;
    return cloudy / (width * (height - horizon));
  },

  picture() {
    peer.frame(0, yaw);
    return peer.gl.canvas.toDataURL('image/jpeg', 0.9);
  },
};
