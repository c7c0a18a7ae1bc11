// Takes a screenshot of the built demo page: node photograph-demo.js SETTINGS FILE, with the settings of its link.
import { launch, serve } from './test/support/browser.js';
import { leave, nextFrame, visit } from './test/support/demo.js';
import { ROOT } from './test/support/files.js';

const [settings, path] = process.argv.slice(2);
const [server, browser] = [await serve(`${ROOT}web/site`), await launch()];
try {
  const page = await visit({ browser, url: server.url }, `#${settings}`, { viewport: { width: 1280, height: 720 } });
  await nextFrame(page);
  await page.screenshot({ path, style: '#hint { opacity: 0 }' });
  await leave(page);
} finally {
  await browser.close();
  await server.close();
}
