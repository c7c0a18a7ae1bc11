// A sky that lights a scene, in three.js's WebGPURenderer.
import { Sky, SkyObject } from 'billow/three/webgpu';
import * as THREE from 'three/webgpu';

const renderer = new THREE.WebGPURenderer({ antialias: true });
await renderer.init();
renderer.setSize(innerWidth, innerHeight);
document.querySelector('#root').append(renderer.domElement);

const camera = new THREE.PerspectiveCamera(60, innerWidth / innerHeight, 1, 1e5);
camera.position.y = 300;
camera.rotation.x = 0.2;

const land = new THREE.Mesh(new THREE.CircleGeometry(5e4), new THREE.MeshLambertMaterial({ color: 0x5a7040 }));
const scene = new THREE.Scene().add(land.rotateX(-Math.PI / 2));

const sky = await Sky.create({ weather: 'scattered' });
const object = new SkyObject(sky, renderer);
scene.add(object, object.light, object.skylight);
scene.fog = object.fog;
object.castShadowsOn(scene);
object.shareToneCurve();

renderer.setAnimationLoop((ms) => {
  object.update(ms / 1000, camera);
  renderer.render(scene, camera);
});
