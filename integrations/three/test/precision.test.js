// Resizing, grids, tracking, snap shapes, the placed pivot and vertex editing, in Chromium.
/* global THREE, controls, crate, pixel, pixelsWhere, scene, wall */
import assert from 'node:assert/strict';
import { assertNear } from '../../web/test/near.js';
import { drag, dragTo, moveTo, ON_X_ARROW, page, position, scenario, snapToVertices } from './driving.js';

scenario('a side of the box is resized to a corner of the wall', snapToVertices, async () => {
  await page.evaluate(() => controls.setMode('resize'));
  await dragTo([0.5, 0, 0], [2.5, 0.5, 0.5], [2, 2]);
  assert.deepEqual(await page.evaluate(() => [...controls.status.extent]), [3, 1, 1]);
  await page.mouse.up();
  assert.deepEqual(await page.evaluate(() => [crate.position.x, ...crate.scale]), [1, 3, 1, 1]);
});

scenario(
  'a move rounds to a hex grid',
  () => controls.snapper.setGrid({ kind: 'hex', spacing: 1 }),
  async () => {
    await drag([0, 0, 0.6], [0, 0, 2.3]);
    assertNear(await position(), [0, 0, Math.sqrt(3)], 1e-9);
  },
);

scenario(
  'resting on a corner acquires it, and its line then answers',
  () => {
    Object.assign(controls.settings, { elements: ['track'], track_delay: 0.05 });
  },
  async () => {
    await dragTo([0, 0, 0], [2.5, 0.5, 0.5]);
    await page.waitForFunction(() => controls.status.element === 'track');
    await moveTo([2.5, 2, 0.5], [3, 0]);
    await page.mouse.up();
    const [x, , z] = await position();
    assertNear([x, z], [2.5, 0.5], 1e-9);
  },
);

scenario(
  'a search that its budget cuts short goes on while the pointer rests',
  () => {
    Object.assign(controls.settings, { elements: ['face_center'], base: 'origin', search_budget: 1 });
    const sheet = new THREE.Mesh(new THREE.PlaneGeometry(1, 1, 150, 150));
    scene.add(sheet.translateX(2).translateY(2));
  },
  async () => {
    await dragTo([0, 0, 0], [2, 2, 0], [3, 2]);
    await page.waitForFunction(() => controls.status.element === 'face_center');
    await page.mouse.up();
    assertNear(await position(), [2, 2, 0], 1e-6);
  },
);

scenario(
  "a drag snaps to a shape of another object's, as that changes, and never to its own",
  () => {
    Object.assign(controls.settings, { elements: ['vertex'], base: 'origin' });
    wall.userData.snapShapes = [{ shape: 'segment', start: [0, 1, 0], end: [-1, 2, 0], name: 'stay' }];
    crate.userData.snapShapes = [{ shape: 'point', point: [1, 2, 0] }];
  },
  async () => {
    const snapped = () =>
      page.evaluate(() => [controls.status.hit?.object === wall, controls.status.hit?.name]);
    await dragTo([0, 0, 0], [2, 2, 0], [3, 2]);
    assert.deepEqual(
      [await position(), await snapped()],
      [
        [2, 2, 0],
        [true, 'stay'],
      ],
    );
    await moveTo([1, 2, 0], [3, 2]);
    assert.deepEqual(await snapped(), [false, undefined]);
    await page.evaluate(() => void (wall.position.x = 2.25));
    await moveTo([1.25, 2, 0], [3, 2]);
    await page.mouse.up();
    assert.deepEqual(await position(), [1.25, 2, 0]);
  },
);

scenario('a pivot placed by a probe carries the gizmo, and turns are about it', snapToVertices, async () => {
  const [drawn, expected] = await page.evaluate(() => {
    const [clientX, clientY] = pixel([2.5, 0.5, 0.5]);
    controls.pivotPoint = controls.probe({ clientX: clientX + 3, clientY }).point;
    Object.assign(controls, { mode: 'scale', enableKeys: true });
    return [Math.min(...pixelsWhere((red, green) => red > 200 && green < 120).map(([x]) => x)), clientX];
  });
  assert.ok(drawn > expected - 20, `${drawn} ${expected}`);
  for (const key of ['r', 'y', '9', '0', 'Enter']) await page.keyboard.press(key);
  assertNear(await position(), [2, 0, 3], 1e-9);
  assert.deepEqual(await page.evaluate(() => [...controls.pivotPoint]), [2.5, 0.5, 0.5]);
  await page.evaluate(() => void (controls.pivotPoint = null));
  for (const key of ['r', 'y', '9', '0', 'Enter']) await page.keyboard.press(key);
  assertNear(await position(), [2, 0, 3], 1e-9);
});

/** Drags a corner of the crate by a handle, in small steps, and gives what each snapped to. */
async function editCorner(filtered) {
  await page.evaluate((filters) => {
    crate.geometry = crate.geometry.clone();
    const { position: points } = crate.geometry.attributes;
    const handle = new THREE.Object3D().translateX(0.5).translateY(0.5).translateZ(0.5);
    const vertices = [...Array(points.count).keys()].filter((i) =>
      new THREE.Vector3().fromBufferAttribute(points, i).equals(handle.position),
    );
    scene.add(handle);
    controls.attach(handle).addEventListener('objectChange', () => {
      for (const i of vertices) points.setXYZ(i, ...handle.position);
      points.needsUpdate = true;
    });
    if (filters)
      controls.addEventListener('mouseDown', () => (controls.ignoreVertices = [{ object: crate, vertices }]));
  }, filtered);
  const elements = [];
  await dragTo([0.5, 0.5, 0.5], [1, 1.5, 0.5]);
  for (const at of [
    [1.05, 1.5, 0.5],
    [-0.5, 0.5, 0.5],
  ]) {
    await moveTo(at, [2, 1]);
    elements.push(await page.evaluate(() => controls.status.element));
  }
  await page.mouse.up();
  return elements;
}

scenario('a dragged vertex snaps to the rest of its mesh, and not to itself', snapToVertices, async () => {
  assert.deepEqual(await editCorner(true), [null, 'vertex']);
  assert.deepEqual(await page.evaluate(() => [...controls.object.position]), [-0.5, 0.5, 0.5]);
});

scenario('without ignoreVertices it would', snapToVertices, async () => {
  assert.deepEqual(await editCorner(false), ['vertex', 'vertex']);
});

scenario(
  "in the grid's space an arrow follows the grid",
  () => {
    const quaternion = new THREE.Quaternion().setFromAxisAngle(new THREE.Vector3(0, 1, 0), Math.PI / 4);
    controls.snapper.setGrid({ spacing: Math.SQRT2, quaternion });
    controls.setSpace('grid');
  },
  async () => {
    await drag([0.5, 0, -0.5], [1.6, 0, -1.6]);
    assertNear(await position(), [1, 0, -1], 1e-9);
  },
);

scenario('a mode that there is not is named', snapToVertices, async () => {
  const draw = () => (controls.setMode('move'), pixelsWhere(() => false));
  await assert.rejects(page.evaluate(draw), /mode must be one of translate, rotate, scale, resize, not move/);
  await page.evaluate(() => controls.setMode('translate'));
  await drag(ON_X_ARROW, [2.5, 0.5, 0.5]);
  assert.deepEqual(await position(), [2, 0, 0]);
});
