// Headless Chromium and a server of static files, both kept to loopback.
import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';
import { preview } from 'vite';

const MESA = ['--use-gl=angle', '--use-angle=gl-egl', '--ignore-gpu-blocklist', '--enable-gpu'];
const GL_FLAGS = {
  mesa: MESA,
  swiftshader: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
  // WebGL stays with Mesa, which keeps its compiled shaders from run to run.
  webgpu: [...MESA, '--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader'],
  none: ['--disable-3d-apis'],
};
const FLAGS = ['--disable-gpu-watchdog', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
/** Long enough for a busy machine. No test depends on how long anything takes. */
const PATIENCE_MS = 180_000;

export function launch(gl = 'mesa') {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium']).toString().trim(),
    args: [...GL_FLAGS[gl], ...FLAGS],
    env: { ...process.env, EGL_PLATFORM: 'surfaceless' },
  });
}

export async function serve(folder) {
  const server = await preview({
    configFile: false,
    root: folder,
    appType: 'mpa',
    logLevel: 'silent',
    build: { outDir: '.' },
    preview: { host: '127.0.0.1', port: 0 },
  });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

/** `page.complaints` gathers its errors and warnings, WebGL's among them, and `page.fetched` its requests. */
export async function newPage(browser, options = {}) {
  const page = await browser.newPage({ viewport: { width: 320, height: 200 }, ...options });
  page.setDefaultTimeout(PATIENCE_MS);
  page.complaints = [];
  page.fetched = [];
  page.on('request', (request) => page.fetched.push(request.url()));
  page.on('pageerror', (error) => page.complaints.push(String(error)));
  page.on('console', (message) => {
    const isNoFault = /GPU stall|performance warning|CONTEXT_LOST_WEBGL: loseContext/.test(message.text());
    if (['error', 'warning'].includes(message.type()) && !isNoFault) page.complaints.push(message.text());
  });
  return page;
}
