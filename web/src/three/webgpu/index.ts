import { registerHost } from '../host.js';
import { NodeHost } from './host.js';

export * from '../../index.js';
export { SkyObject, type SkyObjectOptions } from '../sky-object.js';

registerHost('WebGPURenderer', (...values) => new NodeHost(...values));
