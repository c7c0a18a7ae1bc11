import { registerHost } from './host.js';
import { WebGLHost } from './webgl/host.js';

export * from '../index.js';
export { SkyObject, type SkyObjectOptions } from './sky-object.js';

registerHost('WebGLRenderer', (...values) => new WebGLHost(...values));
