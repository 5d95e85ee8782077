// The page of the docs and the demo page, used as a visitor would.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { PerspectiveCamera, Vector3 } from 'three';
import { site, startBrowser } from './browser.js';
import { assertNear } from './near.js';

const built = (path) => fileURLToPath(new URL(`../../../build/${path}`, import.meta.url));

let browser;
before(async () => (browser = await startBrowser()));
after(() => browser.close());

test('the first page of the docs snaps', async () => {
  const page = await browser.open('first-page');
  const camera = new PerspectiveCamera(50, 800 / 600);
  camera.position.set(3, 3, 7);
  camera.lookAt(1, 0, 0);
  camera.updateMatrixWorld();
  const moveTo = (...at) => {
    const { x, y } = new Vector3(...at).project(camera);
    return page.mouse.move(400 * (x + 1) + 2, 300 * (1 - y) - 1);
  };
  const logged = page.waitForEvent('console', (message) => message.type() === 'log');
  await moveTo(0.6, 0, 0);
  await page.mouse.down();
  await moveTo(2.5, 0.5, 0.5);
  await page.mouse.up();
  assert.equal((await logged).text(), '2 0 0');
  assert.deepEqual(page.problems, []);
  await page.close();
});

async function openDemo() {
  const page = await browser.open(undefined, { viewport: { width: 1100, height: 700 } });
  await page.evaluate(async () => (window.demo = await import('/demo.js')));
  page.moveTo = async (at, offset = 0) => {
    const [x, y] = await page.evaluate((point) => {
      const { camera } = window.demo;
      const ndc = camera.position.clone().fromArray(point).project(camera);
      return [((ndc.x + 1) * innerWidth) / 2, ((1 - ndc.y) * innerHeight) / 2];
    }, at);
    await page.mouse.move(x + offset, y + offset, { steps: 2 });
  };
  page.selected = () => page.evaluate(() => window.demo.controls.object.position.toArray());
  page.dropFile = (name, bytes) =>
    page.evaluate(
      ([fileName, base64]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], fileName));
        dispatchEvent(new DragEvent('drop', { dataTransfer }));
      },
      [name, bytes.toString('base64')],
    );
  await page.screenshot({ path: built('three/demo.png') });
  return page;
}

test('in the demo a corner of the crate lands on a corner of a step, and Ctrl+Z takes it back', async () => {
  const page = await openDemo();
  await page.moveTo([-0.53, 0.95, 2.5]);
  await page.mouse.down();
  await page.moveTo([1.5, 0.4, 0.7], 3);
  assert.equal(await page.textContent('#status'), 'Snapped to vertex of step');
  await page.screenshot({ path: built('three/demo-snapping.png') });
  await page.mouse.up();
  assertNear(await page.selected(), [1, -0.6, 0.2], 1e-6);
  await page.keyboard.press('Control+z');
  assert.deepEqual(await page.selected(), [-1, 0, 2]);
  assert.deepEqual(page.problems, []);
  await page.close();
});

test('the demo names a file that is no model, and snaps in a dropped one', async () => {
  const page = await openDemo();
  await page.dropFile('<b>notes</b>.glb', Buffer.from('not a model'));
  await page.getByText('<b>notes</b>.glb could not be opened').waitFor();

  execFileSync(built('detent'), ['sample', join(site, 'level.glb')]);
  await page.dropFile('level.glb', readFileSync(join(site, 'level.glb')));
  await page.getByText('Opened level.glb').waitFor();
  await page.getByLabel('edge', { exact: true }).check();
  await page.mouse.click(560, 360);
  const before = await page.selected();
  await page.keyboard.press('g');
  await page.mouse.move(640, 400, { steps: 2 });
  assert.match(await page.textContent('#status'), /^Snapped to (vertex|edge|face) of (?!Skybox)/);
  await page.screenshot({ path: built('three/demo-dropped.png') });
  await page.keyboard.press('Enter');
  assert.notDeepEqual(await page.selected(), before);
  assert.deepEqual(page.problems, []);
  await page.close();
});
