// What SkyObject does for the rest of a three.js scene.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertAbove, assertBelow, useBrowser } from './support/session.js';

describe("the sky's light in a three.js scene", () => {
  const { run } = useBrowser();

  it('gives a white floor the radiance that the sky says, by each kind of light', async (t) => {
    const errors = await run(async () => {
      const stage = await makeStage({ pitch: -90, environmentPixels: 32 });
      const { renderer, scene, camera, object, sky } = stage;
      addGround(stage, new THREE.MeshLambertMaterial());
      const target = new THREE.WebGLRenderTarget(1, 1, { type: THREE.FloatType });
      function errorFrom(expected) {
        const pixel = new Float32Array(4);
        renderer.setRenderTarget(target);
        renderer.render(scene, camera);
        renderer.readRenderTargetPixels(target, 0, 0, 1, 1, pixel);
        return Math.max(...expected.map((value, i) => Math.abs(pixel[i] / value - 1)));
      }
      sky.jumpWeather('clear');
      sky.setSun({ azimuth: 70, elevation: 35 });
      object.update(0, camera);
      const { direct, direction, ambient } = sky.light();
      // Under a parent that is turned and moved, the light must still come from the sun.
      const holder = new THREE.Group().add(object.light).rotateX(1).translateX(70);
      scene.add(holder);
      object.update(0, camera);
      const errors = { light: errorFrom(direct.map((value) => value * direction[1])) };
      scene.remove(holder).add(object.skylight);
      errors.skylight = errorFrom(ambient);
      scene.remove(object.skylight).environment = object.environment;
      errors.environment = errorFrom(ambient);
      sky.jumpWeather('overcast');
      object.update(0, camera);
      errors.underOvercast = object.light.intensity;
      return errors;
    });
    t.diagnostic(JSON.stringify(errors));
    assertBelow({ light: errors.light, underOvercast: errors.underOvercast }, 0.02);
    assertBelow(errors, 0.06);
  });

  it('has an environment that faces as the sky does, and follows it within a few frames', async () => {
    const { moved, ...apart } = await run(async () => {
      const { scene, object, sky, shoot } = await makeStage({ environmentPixels: 256 });
      const viaEnvironment = () => {
        [scene.background, object.visible] = [object.environment, false];
        const pixels = shoot();
        [scene.background, object.visible] = [null, true];
        return pixels;
      };
      object.shareToneCurve();
      const before = shoot();
      const atFirst = difference(viaEnvironment(), before);
      sky.setSeed(5);
      for (let frame = 0; frame < 6; frame++) shoot();
      return { atFirst, renewed: difference(viaEnvironment(), shoot()), moved: difference(shoot(), before) };
    });
    assertBelow(apart, 4);
    assertAbove({ moved }, 15);
  });

  it('has fog in the colour of the horizon, under every tone mapping and in a render target', async (t) => {
    const apart = await run(async () => {
      const stage = await makeStage({ pitch: 0, weather: { preset: 'clear', visibility: 300 } });
      const { renderer, scene, camera, object, sky } = stage;
      sky.setSun({ azimuth: 60, elevation: 15 });
      camera.fov = 2;
      camera.updateProjectionMatrix();
      addCard(stage, new THREE.MeshBasicMaterial({ color: 0 }), 1900);
      scene.fog = object.fog;
      const acrossTheEdge = (pixels) => difference(pixelAt(pixels, 77, 49), pixelAt(pixels, 82, 49));
      const apart = {};
      renderer.toneMappingExposure = 0.8;
      for (const name of ['No', 'Linear', 'Reinhard', 'Cineon', 'ACESFilmic', 'AgX', 'Neutral', 'Custom']) {
        if (name === 'Custom') object.shareToneCurve();
        renderer.toneMapping = THREE[`${name}ToneMapping`];
        apart[name] = acrossTheEdge(stage.shoot());
      }
      renderer.setRenderTarget(new THREE.WebGLRenderTarget(WIDTH, HEIGHT));
      apart.target = acrossTheEdge(stage.shoot());
      return apart;
    });
    t.diagnostic(JSON.stringify(apart));
    assertBelow(apart, 2);
  });

  it("casts the clouds' shadows where the sky says that they are, and keeps a material's own hook", async () => {
    const { agreement, shaded, red } = await run(async () => {
      const stage = await makeStage({ pitch: -90 });
      const { scene, camera, object, sky } = stage;
      camera.position.set(3500, 900, -1000);
      Object.assign(camera, { fov: 140, far: 1e4 }).updateProjectionMatrix();
      const { material } = addGround(stage, new THREE.MeshStandardMaterial(), 40000);
      material.onBeforeCompile = (shader) => {
        shader.fragmentShader = shader.fragmentShader.replace('#include <dithering_fragment>', 'gl_FragColor.r = 0.0;');
      };
      scene.add(object.light);
      const earlier = new Billow.SkyObject(sky, stage.renderer, { shadowPixels: 16 });
      earlier.castShadowsOn(material);
      stage.renderer.render(scene, camera);
      earlier.dispose();
      object.castShadowsOn(material);
      // From the ground, since layers ease upward over a high eye, and their shadows do not.
      object.update(200, makeCamera().translateX(3000));
      stage.renderer.render(scene, camera);
      const pixels = readCanvas(stage.gl);
      const [caster, floor] = [new THREE.Raycaster(), new THREE.Plane(new THREE.Vector3(0, 1, 0))];
      const pairs = [];
      for (let y = 2; y < HEIGHT; y += 4) {
        for (let x = 2; x < WIDTH; x += 4) {
          caster.setFromCamera({ x: (2 * x + 1) / WIDTH - 1, y: (2 * y + 1) / HEIGHT - 1 }, camera);
          const share = sky.transmittance(caster.ray.intersectPlane(floor, new THREE.Vector3()));
          if (share < 0.1 || share > 0.9) pairs.push([share < 0.1, pixelAt(pixels, x, y)[1] < 150]);
        }
      }
      const shareOf = (test) => pairs.filter(test).length / pairs.length;
      return { agreement: shareOf(([a, b]) => a === b), shaded: shareOf(([a]) => a), red: pixelAt(pixels, 5, 5)[0] };
    });
    assertAbove({ agreement }, 0.92);
    assertAbove({ shaded, sunlit: 1 - shaded }, 0.1);
    assert.equal(red, 0);
  });

  it('comes back whole after a lost context, even while paused, and frees what it made', async () => {
    const { apart, left } = await run(async () => {
      const stage = await makeStage({ pitch: 0, quality: 'medium', environmentPixels: 16 });
      const { gl, scene, object, sky, renderer, camera } = stage;
      sky.jumpWeather('fair');
      const ground = addGround(stage, new THREE.MeshStandardMaterial({ color: 0x808080 }));
      object.update(0, camera);
      scene.add(object.light).environment = object.environment;
      object.castShadowsOn(ground.material);
      const before = stage.shoot();
      await loseContext(gl, () => {
        object.update(0, camera);
        renderer.render(scene, camera);
      });
      const apart = difference(stage.shoot(), before);

      const alive = trackObjects(gl);
      const second = new Billow.SkyObject(sky, renderer);
      void second.environment;
      renderer.render(second, camera);
      second.dispose();
      return { apart, left: [...alive].map(String) };
    });
    assertBelow({ apart }, 0.5);
    assert.deepEqual(left, []);
  });
});
