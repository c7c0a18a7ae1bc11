// The demo page in Firefox and WebKitGTK. They need a display, of which this takes screenshots.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { text } from 'node:stream/consumers';
import { it } from 'node:test';
import { PNG } from 'pngjs';
import { ROOT, scratchFolder } from '../test/support/files.js';
import { assertAbove } from '../test/support/session.js';
import { skyAndCloud } from './pages/pixels.js';
import { SCREENSHOTS } from './project.js';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };
const ADDED = { '/visitor.js': 'hosts/pages/visitor.js', '/pictures.js': 'test/support/pictures.js' };
const PATIENCE_MS = 600_000;

/** It emits `report`. As Firefox's proxy, it also turns away all that Firefox asks of other servers. */
async function serveDemo() {
  const server = createServer(async (request, response) => {
    const path = request.url.startsWith('/') && new URL(request.url, 'http://127.0.0.1').pathname;
    if (path === '/report') return server.emit('report', JSON.parse(await text(request)), () => response.end());
    const file = `${ROOT}web/${ADDED[path] ?? `site${path}`}`;
    if (!path || !extname(file) || !existsSync(file)) return response.writeHead(404).end();
    const visitor = path === '/index.html' ? '<script type="module" src="/visitor.js"></script>' : '';
    response.writeHead(200, { 'content-type': TYPES[extname(file)] ?? 'application/octet-stream' });
    return response.end(Buffer.concat([readFileSync(file), Buffer.from(visitor)]));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

const BROWSERS = {
  firefox(url, home) {
    const { hostname, port } = new URL(url);
    const preferences = {
      'network.proxy.type': 1,
      'network.proxy.http': hostname,
      'network.proxy.http_port': +port,
      'network.proxy.ssl': hostname,
      'network.proxy.ssl_port': +port,
      'network.proxy.failover_direct': false,
      'network.proxy.allow_bypass': false,
      'network.dns.disabled': true,
      'network.captive-portal-service.enabled': false,
      'network.connectivity-service.enabled': false,
      'browser.aboutwelcome.enabled': false,
      'browser.preonboarding.enabled': false,
      'datareporting.policy.dataSubmissionEnabled': false,
    };
    const lines = Object.entries(preferences).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`);
    writeFileSync(`${home}/user.js`, lines.join(''));
    return ['firefox-esr', '--no-remote', '--profile', home, '--width', '900', '--height', '600', url];
  },
  webkit(url) {
    const owned = execFileSync('dpkg', ['--search', '*/MiniBrowser'], { encoding: 'utf8' });
    return [/\/\S+/.exec(owned)[0], '--geometry=900x600', url];
  },
};

for (const [name, commandFor] of Object.entries(BROWSERS)) {
  it(`shows the demo page, and cuts a cloud, in ${name}`, { timeout: PATIENCE_MS }, async (t) => {
    assert.ok(process.env.DISPLAY, `${name} needs a display: run this under xvfb-run`);
    const [server, home] = [await serveDemo(), scratchFolder()];
    const [command, ...values] = commandFor(`http://127.0.0.1:${server.address().port}/index.html#pace=0`, home);
    const browser = spawn(command, values, { env: { ...process.env, HOME: home }, stdio: 'ignore', detached: true });
    browser.on(
      'exit',
      (status) => server.listenerCount('report') && server.emit('error', new Error(`${name} ended with ${status}`)),
    );
    t.after(() => {
      server.removeAllListeners('report').close().closeAllConnections();
      if (browser.exitCode === null) process.kill(-browser.pid, 'SIGKILL');
    });
    mkdirSync(SCREENSHOTS, { recursive: true });
    for await (const [{ step, ...said }, goOn] of on(server, 'report')) {
      const file = `${SCREENSHOTS}/${name}-${step}.png`;
      execFileSync('import', ['-window', 'root', file]);
      assert.deepEqual(said, { complaints: [], glError: 0, notice: '' });
      // Its upper half is the sky just over the hills, in windows of either size.
      const middle = execFileSync('convert', [file, '-crop', '220x400+345+200', 'png32:-']);
      assertAbove(skyAndCloud(PNG.sync.read(middle).data), 0.03);
      if (step === 'cut') break;
      goOn();
    }
  });
}
