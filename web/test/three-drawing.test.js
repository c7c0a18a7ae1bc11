// SkyObject as one of a three.js scene's objects.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { assertAbove, assertBelow, useBrowser } from './support/session.js';

describe('the sky in a three.js scene', () => {
  const { run } = useBrowser();

  for (const rendering of [{}, { logarithmicDepthBuffer: true }, { reversedDepthBuffer: true }, { antialias: true }]) {
    it(`is behind opaque and transparent things, with ${JSON.stringify(rendering)}`, async () => {
      const { reversed, far, ...apart } = await run(async (rendering) => {
        const bare = (await makePainter({ quality: 'medium' })).shoot;
        const stage = await makeStage({ rendering, quality: 'medium' });
        const alone = stage.shoot();
        const card = addCard(stage, new THREE.MeshBasicMaterial({ color: 0xff0000 }), 1900);
        const behindOpaque = stage.shoot();
        Object.assign(card.material, { transparent: true, opacity: 0.5, needsUpdate: true });
        const halfRed = alone.map((value, i) => (value + [255, 0, 0, 255][i % 4]) / 2);
        return {
          reversed: stage.renderer.state.buffers.depth.getReversed(),
          far: pixelAt(behindOpaque, 20, 60),
          fromBareContext: difference(alone, bare()),
          beside: difference(rightHalf(behindOpaque), rightHalf(alone)),
          through: difference(leftHalf(stage.shoot()), leftHalf(halfRed)),
        };
      }, rendering);
      assert.equal(reversed, 'reversedDepthBuffer' in rendering);
      assert.deepEqual(far, [255, 0, 0]);
      assertBelow(apart, 2.5);
    });
  }

  it("leaves three's cache of GL state true, and asks WebGL nothing slow", async () => {
    const { apart, asked } = await run(async () => {
      const stage = await makeStage({ quality: 'medium', rendering: { stencil: true } });
      const { gl, object, renderer, scene, camera } = stage;
      const picture = (colour) => {
        const context = new OffscreenCanvas(8, 8).getContext('2d');
        context.fillStyle = colour;
        context.fillRect(1, 0, 6, 5);
        return Object.assign(new THREE.CanvasTexture(context.canvas), { premultiplyAlpha: true });
      };
      const maps = { map: picture('#c84'), emissiveMap: picture('#248'), emissive: 0xffffff };
      const shared = { ...maps, transparent: true, opacity: 0.6 };
      addCard(
        stage,
        new THREE.MeshLambertMaterial({ ...maps, depthFunc: THREE.LessDepth, side: THREE.DoubleSide }),
        30,
      );
      addCard(stage, new THREE.MeshLambertMaterial({ ...shared, blending: THREE.AdditiveBlending }), 20);
      addCard(stage, new THREE.MeshLambertMaterial({ ...shared, depthWrite: false }), 10);
      scene.add(new THREE.AmbientLight());
      object.visible = false;
      const without = leftHalf(stage.shoot());
      object.visible = true;
      void object.environment;
      object.castShadowsOn(new THREE.MeshLambertMaterial());
      let apart = 0;
      for (let frame = 0; frame < 8; frame++) {
        for (const texture of [maps.map, maps.emissiveMap]) texture.needsUpdate = frame % 2 === 1;
        apart += difference(leftHalf(stage.shoot(frame * 10)), without);
      }

      const asked = new Set();
      const slow = /BLEND_|MASK|DEPTH_|SCISSOR_BOX/;
      const nameOf = (value) => Object.keys(WebGL2RenderingContext).find((name) => gl[name] === value);
      for (const method of ['getParameter', 'checkFramebufferStatus', 'getError', 'isTexture', 'readPixels']) {
        const original = gl[method].bind(gl);
        gl[method] = (name, ...rest) => {
          if (method !== 'getParameter') asked.add(method);
          else if (slow.test(nameOf(name))) asked.add(nameOf(name));
          return original(name, ...rest);
        };
      }
      stage.sky.update(500);
      renderer.render(scene, camera);
      return { apart, asked: [...asked] };
    });
    assert.deepEqual({ apart, asked }, { apart: 0, asked: [] });
  });

  it("is tone-mapped and encoded as three's OutputPass would do it", async (t) => {
    const { apart, fromEachOther } = await run(async () => {
      const { EffectComposer } = await import('three/addons/postprocessing/EffectComposer.js');
      const { RenderPass } = await import('three/addons/postprocessing/RenderPass.js');
      const { OutputPass } = await import('three/addons/postprocessing/OutputPass.js');
      const { gl, object, renderer, scene, camera, shoot } = await makeStage();
      const composer = new EffectComposer(renderer);
      composer.addPass(new RenderPass(scene, camera));
      composer.addPass(new OutputPass());
      const [apart, fromEachOther] = [{}, {}];
      let previous = shoot();
      function compare(name) {
        const direct = shoot();
        composer.render();
        apart[name] = difference(direct, readCanvas(gl));
        fromEachOther[name] = difference(direct, previous);
        previous = direct;
      }
      renderer.toneMappingExposure = 0.7;
      for (const name of ['Linear', 'Reinhard', 'Cineon', 'ACESFilmic', 'AgX', 'Neutral']) {
        renderer.toneMapping = THREE[`${name}ToneMapping`];
        compare(name);
      }
      renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
      compare('linear output');
      renderer.outputColorSpace = THREE.SRGBColorSpace;
      object.shareToneCurve();
      compare("Billow's curve");
      return { apart, fromEachOther };
    });
    t.diagnostic(JSON.stringify({ apart, fromEachOther }));
    // Soft edges are blended before the curve in one, and after it in the other.
    assertBelow(apart, 3);
    assertAbove(fromEachOther, 4);
  });

  it('follows the exposure at once though it is cached, and keeps its own curve when not tone-mapped', async () => {
    const { moved, ...apart } = await run(async () => {
      const [cached, direct] = [
        await makeStage({ quality: 'medium', weather: 'broken' }),
        await makeStage({ weather: 'broken' }),
      ];
      const own = direct.shoot();
      for (const { renderer } of [cached, direct]) renderer.toneMapping = THREE.ACESFilmicToneMapping;
      const before = [cached.shoot(), cached.shoot()][1];
      for (const { renderer } of [cached, direct]) renderer.toneMappingExposure = 0.4;
      const after = cached.shoot();
      const atOnce = difference(after, direct.shoot());
      for (let frame = 0; frame < 40; frame++) cached.shoot();
      const later = difference(cached.shoot(), direct.shoot());
      direct.object.material.toneMapped = false;
      return { moved: difference(before, after), atOnce, later, own: difference(direct.shoot(), own) };
    });
    assertAbove({ moved }, 20);
    assertBelow(apart, 4);
  });

  it("has a sun that three's bloom makes a glow of, unless its limit is raised", async (t) => {
    const { atTheSun, veil, unlimited, underCloud } = await run(async () => {
      const names = ['EffectComposer', 'RenderPass', 'UnrealBloomPass', 'OutputPass'];
      const loaded = await Promise.all(names.map((name) => import(`three/addons/postprocessing/${name}.js`)));
      const { EffectComposer, RenderPass, UnrealBloomPass, OutputPass } = Object.assign({}, ...loaded);
      const { renderer, scene, camera, object, sky, gl } = await makeStage({ weather: 'clear', pitch: 60 });
      const composer = new EffectComposer(renderer);
      const bloom = new UnrealBloomPass(new THREE.Vector2(WIDTH, HEIGHT), 0.3, 0.4, 0.85);
      for (const pass of [new RenderPass(scene, camera), bloom, new OutputPass()]) composer.addPass(pass);
      renderer.toneMapping = THREE.ACESFilmicToneMapping;
      sky.setSun({ azimuth: 0, elevation: 60 });
      object.update(0, camera);
      function shoot(enabled) {
        bloom.enabled = enabled;
        composer.render();
        return readCanvas(gl);
      }
      const [plain, glowing] = [shoot(false), shoot(true)];
      const underCloud = {};
      bloom.threshold = 2.5;
      for (const weather of ['scattered', 'overcast', 'clear']) {
        sky.jumpWeather(weather);
        object.update(0, camera);
        underCloud[weather] = difference(shoot(true), shoot(false));
      }
      [bloom.threshold, object.discLimit] = [0.85, 60000];
      return {
        underCloud,
        atTheSun: difference(pixelAt(glowing, 84, 48), pixelAt(plain, 84, 48)),
        veil: difference(glowing, plain),
        unlimited: difference(shoot(true), plain),
      };
    });
    t.diagnostic(JSON.stringify({ atTheSun, veil, unlimited, underCloud }));
    assertAbove({ atTheSun }, 10);
    assertBelow({ veil }, 20);
    assertAbove({ unlimited }, 50);
    assertBelow(underCloud, 15);
  });

  it('converts its colours for a Display P3 canvas', async () => {
    const { moved, apart } = await run(async () => {
      const { DisplayP3ColorSpace, DisplayP3ColorSpaceImpl } = await import('three/addons/math/ColorSpaces.js');
      THREE.ColorManagement.define({ [DisplayP3ColorSpace]: DisplayP3ColorSpaceImpl });
      const { renderer, shoot } = await makeStage({ weather: 'clear' });
      const plain = pixelAt(shoot(), 80, 90);
      renderer.outputColorSpace = DisplayP3ColorSpace;
      const wide = pixelAt(shoot(), 80, 90);
      const colour = new THREE.Color().setRGB(...plain.map((value) => value / 255), THREE.SRGBColorSpace);
      const expected = colour.getRGB(new THREE.Color(), DisplayP3ColorSpace).multiplyScalar(255).toArray();
      return { moved: difference(wide, plain), apart: difference(wide, expected) };
    });
    assertAbove({ moved }, 2);
    assertBelow({ apart }, 1.2);
  });

  it('draws into multisampled, multiple and cube targets, and through glass and the half-float canvas', async (t) => {
    const { radiance, ...apart } = await run(async () => {
      const stage = await makeStage({ quality: 'medium' });
      const { renderer, scene, camera, object, sky } = stage;
      renderer.toneMapping = THREE.NeutralToneMapping;
      const plain = stage.shoot();
      function through(options) {
        const target = new THREE.WebGLRenderTarget(WIDTH, HEIGHT, { type: THREE.FloatType, ...options });
        const pixels = new Float32Array(4 * WIDTH * HEIGHT);
        renderer.setRenderTarget(target);
        renderer.render(scene, camera);
        renderer.readRenderTargetPixels(target, 0, 0, WIDTH, HEIGHT, pixels);
        renderer.setRenderTarget(null);
        return pixels.map((value) => 100 * value);
      }
      const single = through({});
      const apart = {
        multisampled: difference(through({ samples: 4 }), single),
        multiple: difference(through({ count: 2 }), single),
      };

      const cube = new THREE.WebGLCubeRenderTarget(128, { type: THREE.HalfFloatType });
      new THREE.CubeCamera(1, 10, cube).update(renderer, scene);
      [scene.background, object.visible] = [cube.texture, false];
      apart.cube = difference(stage.shoot(), plain) / 2;
      [scene.background, object.visible] = [null, true];

      const glass = addCard(stage, new THREE.MeshPhysicalMaterial({ transmission: 1, roughness: 0, ior: 1 }));
      apart.glass = difference(stage.shoot(), plain) / 2;
      glass.removeFromParent();

      const deep = await makeStage({ quality: 'medium', rendering: { outputBufferType: THREE.HalfFloatType } });
      deep.renderer.toneMapping = THREE.NeutralToneMapping;
      apart.halfFloatCanvas = difference(deep.shoot(), plain);
      sky.setLook({ exposure: 3 });
      sky.update(0);
      return { ...apart, radiance: Math.max(...through({})) / 100 };
    });
    t.diagnostic(JSON.stringify(apart));
    assertBelow(apart, 3);
    assertAbove({ radiance }, 4);
  });

  it('keeps to the viewport, the scissor and the stencil, and out of passes that override materials', async () => {
    const { halves, lit } = await run(async () => {
      const stage = await makeStage({ quality: 'medium', rendering: { stencil: true } });
      const { gl, renderer, scene, camera, object } = stage;
      const sides = (pixels) => [leftHalf, rightHalf].map((half) => half(pixels).some((v, i) => i % 4 < 3 && v > 0));
      const halves = {};
      renderer.setScissor(0, 0, WIDTH / 2, HEIGHT);
      stage.shoot(0);
      renderer.clear();
      renderer.setScissorTest(true);
      halves.scissor = sides(stage.shoot(100));
      renderer.setScissorTest(false);

      camera.viewport = new THREE.Vector4(WIDTH / 2, 0, WIDTH / 2, HEIGHT);
      renderer.render(scene, new THREE.ArrayCamera([camera]));
      halves.arrayCamera = sides(readCanvas(gl));
      renderer.setViewport(0, 0, WIDTH, HEIGHT);

      const stencil = { stencilWrite: true, stencilRef: 1 };
      const marks = { ...stencil, stencilZPass: THREE.ReplaceStencilOp, colorWrite: false, depthWrite: false };
      const portal = addCard(stage, new THREE.MeshBasicMaterial(marks));
      Object.assign(object.material, stencil, { stencilFunc: THREE.EqualStencilFunc });
      halves.stencil = sides(stage.shoot());
      object.material.stencilWrite = portal.visible = false;
      const lit = sides(stage.shoot());

      scene.overrideMaterial = new THREE.MeshNormalMaterial();
      halves.override = sides(stage.shoot());
      return { halves, lit };
    });
    assert.deepEqual(lit, [true, true]);
    assert.deepEqual(halves, {
      scissor: [true, false],
      arrayCamera: [false, true],
      stencil: [true, false],
      override: [false, false],
    });
  });

  it('switches no framebuffer once three has begun its pass, for one camera or several', async () => {
    const { before, after } = await run(async () => {
      const { gl, renderer, scene, camera, object } = await makeStage({ quality: 'medium' });
      const views = [0, 1].map((side) => {
        const view = makeCamera();
        view.rotateY(2 * side).updateMatrixWorld();
        return Object.assign(view, { viewport: new THREE.Vector4((side * WIDTH) / 2, 0, WIDTH / 2, HEIGHT) });
      });
      const binds = { before: 0, after: 0 };
      let phase;
      const [bind, clear] = [gl.bindFramebuffer.bind(gl), gl.clear.bind(gl)];
      gl.bindFramebuffer = (...values) => {
        binds[phase]++;
        bind(...values);
      };
      gl.clear = (mask) => {
        phase = 'after';
        clear(mask);
      };
      for (let frame = 0; frame < 12; frame++) {
        phase = 'before';
        object.update(frame * 0.5, camera);
        camera.rotateY(0.1);
        renderer.render(scene, frame < 6 ? camera : new THREE.ArrayCamera(views));
      }
      return binds;
    });
    assertAbove({ before }, 12);
    assert.equal(after, 0);
  });

  it('shows reachable clouds from above, to an orthographic camera too', async () => {
    const seen = await run(async () => {
      const { renderer, scene, object, sky } = await makeStage();
      const above = new THREE.OrthographicCamera(-5000, 5000, 5000, -5000, 1, 20000);
      above.position.y = 8000;
      above.rotation.x = -Math.PI / 2;
      const gl = renderer.getContext();
      const middle = (cover) => {
        sky.jumpWeather({ layers: [{ type: 'stratus', cover, base: 3000, top: 3500 }] });
        object.update(0, above);
        renderer.render(scene, above);
        const pixel = new Uint8Array(4);
        gl.readPixels(gl.drawingBufferWidth / 2, gl.drawingBufferHeight / 2, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
        return pixel[0];
      };
      sky.setLook({ reachable: true });
      const whitened = -middle(0) + middle(1);
      return { whitened, density: sky.density([0, 3200, 0]), through: sky.visibility([0, 0, 0], [0, 8000, 0]) };
    });
    assertAbove({ whitened: seen.whitened }, 40);
    assertAbove({ density: seen.density }, 0.01);
    assertAbove({ hidden: 1 - seen.through }, 0.99);
  });

  it('can be cloned, measured and cast rays at like any object', async () => {
    const seen = await run(async () => {
      const { gl, renderer, scene, camera, shoot } = await makeStage();
      const before = shoot();
      renderer.render(scene.clone(), camera);
      const hits = new THREE.Raycaster().intersectObject(scene).length;
      return {
        apart: difference(readCanvas(gl), before),
        hits,
        empty: new THREE.Box3().setFromObject(scene).isEmpty(),
      };
    });
    assert.deepEqual(seen, { apart: 0, hits: 0, empty: true });
  });

  it('refuses any wrong value, and every call once disposed of', async () => {
    const { faults, refusals, answering, children } = await run(async () => {
      const { sky, object, renderer, scene, camera, shoot } = await makeStage();
      renderer.setSize(16, 12);
      const options = { quality: 'low', environmentPixels: 16, shadowWidth: 100, shadowPixels: 16 };
      const calls = {
        update: [0, camera],
        castShadowsOn: [new THREE.MeshLambertMaterial()],
        setPanorama: [solidImage(4, 2, [0, 200, 0])],
        setFaces: [Array.from({ length: 6 }, () => solidImage(1, 1, [200, 0, 0]))],
        redrawEnvironment: [],
        statistics: [],
        shareToneCurve: [],
      };
      const tried = Object.entries(calls).map(([name, values]) => [(...given) => object[name](...given), values]);
      tried.push([(...given) => new Billow.SkyObject(...given).dispose(), [sky, renderer, options]]);
      for (const [key, right] of Object.entries({
        backdrop: 'box',
        clouds: true,
        outlines: false,
        discLimit: 50,
        budget: 4,
      })) {
        tried.push([(value) => (object[key] = value), [right]]);
      }
      const result = await tryAnyValue(tried, () => shoot().join() + sky.dependants.size);
      sky.dispose();
      return {
        ...result,
        children: scene.children.length,
        answering: methodsThatAnswer(object, { ...calls, dispose: [] }),
      };
    });
    assert.deepEqual({ faults, answering, children }, { faults: [], answering: ['dispose'], children: 0 });
    assertAbove({ refusals }, 600);
  });
});
