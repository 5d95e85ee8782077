// The pages of the docs, used as a visitor would.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { PerspectiveCamera, Vector3 } from 'three';
import { bundle, startBrowser } from '../../web/test/browser.js';

let browser;
before(async () => (browser = await startBrowser()));
after(() => browser.close());

/** Drags the X arrow to a corner of the other box, and returns what the page then logs. */
async function buttTheBoxes(page, target) {
  const camera = new PerspectiveCamera(50, 800 / 600);
  camera.position.set(3, 3, 7);
  camera.lookAt(...target);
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
  const text = (await logged).text();
  assert.deepEqual(page.problems, []);
  await page.close();
  return text;
}

test('the first page of the docs snaps', async () => {
  assert.equal(await buttTheBoxes(await browser.open('first-page'), [1, 0, 0]), '2 0 0');
});

test('the React page of the docs snaps, in strict mode', async () => {
  const page = await browser.open(bundle('react-page.jsx'));
  await page.waitForFunction(() =>
    [...document.querySelectorAll('div')].some(({ style }) => style.touchAction === 'none'),
  );
  assert.equal(await buttTheBoxes(page, [0, 0, 0]), '2 0 0');
});
