import { FOV, PITCH, RADIANS, TO_SUN } from '../scene.js';
import { drift, makeField } from './field.js';

const BUILD = '/node_modules/cesium/Build/Cesium/';

export async function create(width, height) {
  window.CESIUM_BASE_URL = BUILD;
  const Cesium = await import(/* @vite-ignore */ `${BUILD}index.js`);
  const { Cartesian2, Cartesian3, Color, Matrix4 } = Cesium;
  const holder = document.body.appendChild(document.createElement('div'));
  const widget = new Cesium.CesiumWidget(holder, {
    baseLayer: false,
    globe: false,
    skyBox: false,
    skyAtmosphere: new Cesium.SkyAtmosphere(),
    useDefaultRenderLoop: false,
    msaaSamples: 1,
    orderIndependentTranslucency: false,
    creditContainer: document.createElement('div'),
  });
  Object.assign(widget.canvas.style, { width: `${width}px`, height: `${height}px` });
  widget.resize();
  const { scene } = widget;
  const eye = Cartesian3.fromDegrees(0, 0, 10);
  const toEarth = Cesium.Transforms.eastNorthUpToFixedFrame(eye);
  const placeOf = ({ east, north, up }) =>
    Matrix4.multiplyByPoint(toEarth, new Cartesian3(east, north, up), new Cartesian3());
  const fromSun = new Cartesian3(-TO_SUN[0], TO_SUN[2], -TO_SUN[1]);
  scene.light = new Cesium.DirectionalLight({ direction: Matrix4.multiplyByPointAsVector(toEarth, fromSun, fromSun) });
  scene.atmosphere.dynamicLighting = Cesium.DynamicAtmosphereLightingType.SCENE_LIGHT;
  scene.skyAtmosphere.show = true;
  // Its field of view is the horizontal one.
  scene.camera.frustum.fov = 2 * Math.atan((Math.tan((FOV / 2) * RADIANS) * width) / height);
  const clouds = scene.primitives.add(new Cesium.CloudCollection());
  let field = [];
  return {
    gl: widget.canvas.getContext('webgl2'),
    setAmount(count) {
      clouds.removeAll();
      field = makeField(count);
      for (const cloud of field) {
        cloud.object = clouds.add({
          position: placeOf(cloud),
          scale: new Cartesian2(cloud.width * 2.6, cloud.height * 2),
          slice: 0.3 + 0.2 * cloud.variety,
          maximumSize: new Cartesian3((13 * cloud.width) / cloud.height, 13, 13 + 6 * cloud.variety),
        });
      }
    },
    frame(seconds, yaw) {
      scene.camera.setView({ destination: eye, orientation: { heading: yaw * RADIANS, pitch: PITCH * RADIANS } });
      for (const cloud of field) {
        drift(cloud, seconds);
        cloud.object.position = placeOf(cloud);
      }
      widget.render();
    },
    matte(grey) {
      scene.skyAtmosphere.show = grey === undefined;
      scene.backgroundColor = grey ? Color.WHITE : Color.BLACK;
    },
  };
}
