// What the snippets of docs/webgpu.md take as given. Two canvases lie on one another, and one is drawn in.
import * as THREE from 'three/webgpu';

export const renderer = new THREE.WebGPURenderer();
export const scene = new THREE.Scene();
export const camera = new THREE.PerspectiveCamera(60, innerWidth / innerHeight).rotateX(0.3);
renderer.setSize(innerWidth, innerHeight);
camera.updateMatrixWorld();
export const [view, projection] = [camera.matrixWorldInverse.elements, camera.projectionMatrix.elements];

const canvas = Object.assign(document.createElement('canvas'), { width: innerWidth, height: innerHeight });
export const device = await (await navigator.gpu.requestAdapter()).requestDevice();
export const context = canvas.getContext('webgpu');
export const format = navigator.gpu.getPreferredCanvasFormat();
context.configure({ device, format, alphaMode: 'premultiplied' });
for (const each of [renderer.domElement, canvas]) document.querySelector('#root').append(each);
canvas.style = 'position: fixed; inset: 0';
