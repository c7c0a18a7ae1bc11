// What SkyObject does for the rest of a three.js scene.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertAbove, assertBelow, useBrowser } from './support/session.js';

describe("the sky's light in a three.js scene", () => {
  const { run } = useBrowser();

  it('gives a white floor the radiance that the sky says, by each kind of light', async (t) => {
    const errors = await run(async () => {
      const stage = await makeStage({ pitch: -90, environmentPixels: 32 });
      const { scene, camera, object, sky } = stage;
      addGround(stage, new THREE.MeshLambertMaterial());
      const errorFrom = (expected) =>
        Math.max(...radianceSeen(stage).map((seen, i) => Math.abs(seen / expected[i] - 1)));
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

  it('has an environment as bright as its skylight on a moonless night, whatever its size', async (t) => {
    const errors = await run(async () => {
      const stage = await makeStage({ weather: 'clear' });
      const { sky, renderer, camera } = stage;
      sky.setCalendar({ date: '2026-01-18T23:59Z', latitude: 46, longitude: 0 });
      const errors = {};
      for (const environmentPixels of [16, 32, 128]) {
        const object = new Billow.SkyObject(sky, renderer, { environmentPixels });
        object.update(0, camera);
        errors[environmentPixels] = Math.abs(floorUnderEnvironment({ ...stage, object }) / object.skylight.color.g - 1);
        object.dispose();
      }
      return errors;
    });
    t.diagnostic(JSON.stringify(errors));
    assertBelow(errors, 0.1);
  });

  it('has an environment that follows a fast dusk without a jump, and rests while the light is steady', async (t) => {
    const { fall, renewals, step, apart } = await run(async () => {
      const stage = await makeStage({ weather: 'clear', environmentPixels: 32 });
      const { sky, object, camera } = stage;
      const dusk = { date: '2026-01-18T17:15Z', latitude: 46, longitude: 0 };
      sky.setCalendar({ ...dusk, rate: 60 });
      object.update(0, camera);
      let [version, floor] = [object.environment.pmremVersion, floorUnderEnvironment(stage)];
      const first = floor;
      const seen = { step: 0, apart: 0 };
      for (let frame = 1; frame <= 360; frame++) {
        object.update(frame / 30, camera);
        if (object.environment.pmremVersion !== version) {
          const before = floor;
          [version, floor] = [object.environment.pmremVersion, floorUnderEnvironment(stage)];
          seen.step = Math.max(seen.step, Math.abs(floor / before - 1));
        }
        seen.apart = Math.max(seen.apart, Math.abs(floor / object.skylight.color.g - 1));
      }
      sky.setCalendar({ ...dusk, rate: 0 });
      object.update(12, camera);
      object.redrawEnvironment();
      version = object.environment.pmremVersion;
      for (let frame = 0; frame < 60; frame++) object.update(12 + frame / 30, camera);
      return { ...seen, fall: 1 - floor / first, renewals: object.environment.pmremVersion - version };
    });
    t.diagnostic(JSON.stringify({ fall, step, apart }));
    assertAbove({ fall }, 0.15);
    assertBelow({ step }, 0.02);
    assertBelow({ apart }, 0.05);
    assert.equal(renewals, 0);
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

  it('shades a SunLight and cascaded shadows as it does its own light', async (t) => {
    const errors = await run(async () => {
      const { SunLight } = await import('three/addons/lights/SunLight.js');
      const { CSM } = await import('three/addons/csm/CSM.js');
      const stage = await makeStage({ pitch: -90, weather: { cover: 0.5 }, shadowWidth: 200, shadowPixels: 64 });
      const { renderer, scene, camera, object, sky } = stage;
      const ground = addGround(stage, new THREE.MeshLambertMaterial());
      const direction = new THREE.Vector3().fromArray(sky.light().direction);
      const moments = findSunAndShade(sky);
      renderer.shadowMap.enabled = ground.receiveShadow = true;
      const errors = {};
      // A light may keep a strength of its own, or be given that of `light`.
      function measure(name, lamps, afterUpdate = () => {}) {
        for (const [moment, time] of Object.entries(moments)) {
          object.update(time, camera);
          afterUpdate();
          for (const lamp of lamps) Object.assign(lamp, { intensity: Math.PI }).color.set(0xffffff);
          errors[`own ${name} in ${moment}`] = Math.abs(radianceSeen(stage)[1] / direction.y - sky.transmittance());
          for (const lamp of lamps)
            Object.assign(lamp, { intensity: object.light.intensity }).color.copy(object.light.color);
          const share = radianceSeen(stage)[1] / direction.y / sky.light().direct[1];
          errors[`copied ${name} in ${moment}`] = Math.abs(share - sky.transmittance());
        }
      }
      object.castShadowsOn(ground.material);
      const sun = new SunLight();
      sun.position.copy(direction);
      scene.add(sun);
      measure('SunLight', [sun]);
      scene.remove(sun);

      const cascades = new CSM({
        camera,
        parent: scene,
        cascades: 2,
        shadowMapSize: 16,
        lightDirection: direction.clone().negate(),
      });
      // It assigns a hook of its own, over any that is there.
      cascades.setupMaterial(ground.material);
      measure('CSM set up last', cascades.lights, () => cascades.update());
      cascades.fade = true;
      cascades.setupMaterial((ground.material = new THREE.MeshLambertMaterial()));
      object.castShadowsOn(ground.material);
      measure('fading CSM set up first', cascades.lights, () => cascades.update());
      return errors;
    });
    t.diagnostic(`at most ${Math.max(...Object.values(errors))}`);
    assertBelow(errors, 0.05);
  });

  it('shades clones and whole scenes by place, and dims every other material with the camera', async () => {
    const errors = await run(async () => {
      const shadows = { shadowWidth: 8000, shadowPixels: 256 };
      const stage = await makeStage({ pitch: -90, weather: { cover: 0.5 }, seed: 2, ...shadows });
      const { renderer, scene, camera, object, sky } = stage;
      const registered = new THREE.MeshLambertMaterial();
      const ground = addGround(stage, registered, 1e4);
      const player = makeCamera();
      const { sun, shade } = findSunAndShade(sky, (x) => [x, 0, 0]);
      const errors = {};
      scene.add(object.light);
      function measure(name, material, isByPlace, strength = 1) {
        ground.material = material;
        for (const [eye, place] of [
          [sun, shade],
          [shade, sun],
        ]) {
          [player.position.x, camera.position.x] = [eye, place];
          object.update(0, player);
          object.light.intensity *= strength;
          const { direct, direction } = sky.light();
          const share = radianceSeen(stage)[1] / (strength * direct[1] * direction[1]);
          errors[`${name}, at ${place}`] = Math.abs(share - sky.transmittance([isByPlace ? place : eye, 0, 0]));
        }
      }
      object.castShadowsOn(registered);
      measure('registered', registered, true);
      measure('under a light that the host has halved', registered, true, 0.5);
      measure('clone', registered.clone(), true);
      measure('other', new THREE.MeshLambertMaterial(), false);
      object.castShadowsOn(scene);
      measure('in the scene', ground.material, true);
      measure('added to the scene', new THREE.MeshLambertMaterial(), true);
      renderer.toneMapping = THREE.AgXToneMapping;
      renderer.render(object, camera);
      camera.position.x = sun;
      const { direct, direction } = sky.light();
      errors['after new tones'] = Math.abs(radianceSeen(stage)[1] / (direct[1] * direction[1]) - 1);
      return errors;
    });
    assertBelow(errors, 0.1);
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
