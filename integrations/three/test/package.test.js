// The installed package in Node.js: its types, its settings, and how it follows a tree.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertNear } from '../../web/test/near.js';
import {
  box,
  checkout,
  DetentControls,
  DetentError,
  DetentSnapper,
  installed,
  site,
  stage,
  THREE,
  through,
} from './probing.js';

test("the package has the library's version", () => {
  const { version } = JSON.parse(readFileSync(installed('detent-three/package.json')));
  assert.equal(version, execFileSync(checkout('tools/version')).toString().trim());
});

test(
  "the types fit the docs' page, and name exactly the library's settings and choices",
  { skip: THREE.REVISION === '160' },
  () => {
    const infos = new DetentSnapper().describeSettings();
    const keys = (names) => `{ ${names.map((name) => `${name}: 0`).join()} }`;
    const choices = infos.filter((info) => info.choices.length > 0);
    const lines = [
      readFileSync(join(site, 'first-page.js'), 'utf8'),
      "import type { SnapSettings as S } from 'detent-three';",
      `void (${keys(infos.map((info) => info.name))} satisfies Record<keyof S, 0>);`,
      ...choices.map(
        ({ name, type, choices }) =>
          `void (${keys(choices)} satisfies Record<S['${name}']${type === 'elements' ? '[number]' : ''}, 0>);`,
      ),
      "controls.addEventListener('dragging-changed', ({ value }) => value satisfies boolean);",
      '// @ts-expect-error',
      "controls.setMode('shear');",
    ];
    writeFileSync(join(site, 'typed.ts'), lines.join('\n'));
    const options = ['--strict', '--noEmit', '--skipLibCheck', '--module', 'nodenext', '--target', 'es2022'];
    execFileSync(checkout('node_modules/.bin/tsc'), [...options, 'typed.ts'], {
      cwd: site,
      stdio: 'inherit',
    });
  },
);

test('settings refuse bad values and names, and survive JSON and dispose', () => {
  const snapper = new DetentSnapper();
  const { settings } = snapper;
  const before = JSON.stringify(settings);
  const bad = [
    { radius: -1 },
    { radius: NaN },
    { radius: '4' },
    { base: 'nose' },
    { enabled: 1 },
    { elements: ['corner'] },
    { elements: 'vertex' },
    { move_step: [1, 2] },
  ];
  for (const change of bad) assert.throws(() => Object.assign(settings, change), DetentError);
  assert.throws(() => (settings.raduis = 4), TypeError);
  assert.equal(JSON.stringify(settings), before);

  Object.assign(settings, { move_step: [1, 2, 0.25], snap_to_vertex: true, base: 'auto' });
  snapper.dispose();
  const copy = Object.assign(new DetentSnapper().settings, JSON.parse(JSON.stringify(settings)));
  assert.deepEqual(
    [copy.move_step, copy.elements, copy.base],
    [[1, 2, 0.25], ['vertex', 'increment'], 'auto'],
  );
});

test("TransformControls' steps are views of the settings", () => {
  const controls = new DetentControls(new THREE.PerspectiveCamera());
  const seen = [];
  controls.addEventListener('rotationSnap-changed', ({ value }) => seen.push(value));
  controls.setRotationSnap(Math.PI / 12);
  assert.equal(controls.settings.rotate_step, 15);
  controls.settings.rotate_step = 0;
  assert.deepEqual(seen, [Math.PI / 12, null]);
  assert.throws(() => controls.bindKey('toggle_magnet', 'hyper+m'), DetentError);
});

test('moves, new parents, hiding and removal are followed', () => {
  const [mesh, group] = [box(), new THREE.Group()];
  const { scene, probe, finds, misses } = stage(mesh, group);
  assert.equal(probe([1, 1, 1]).object, mesh);
  assert.equal(probe([1, 1, 1], 'vertex', { ignore: [mesh] }), null);
  misses([-1, -1, -1]);
  group.add(mesh).position.x = 1;
  group.scale.y = -2;
  finds([2, 2, 1]);
  group.visible = false;
  misses([2, 2, 1]);
  scene.add(mesh).remove(group);
  finds([1, 1, 1]);
  mesh.position.x = NaN;
  misses([1, 1, 1]);
  mesh.position.x = 0;
  finds([1, 1, 1]);
  scene.remove(mesh);
  misses([1, 1, 1]);
});

test('helpers, other layers and opted-out objects neither answer nor hide', () => {
  const [skybox, layered] = [box(), box()];
  skybox.scale.setScalar(3);
  skybox.userData.snapTarget = false;
  layered.scale.setScalar(2);
  layered.layers.set(3);
  const { camera, finds, misses } = stage(box(), skybox, layered, new THREE.GridHelper(6, 2));
  finds([1, 1, 1]);
  for (const at of [
    [3, 3, 3],
    [2, 2, 2],
    [-3, 0, 3],
  ])
    misses(at);
  camera.layers.enable(3);
  finds([2, 2, 2]);
});

test('interleaved, quantised and 8-bit indexed geometry is read as drawn', () => {
  const woven = new THREE.InterleavedBuffer(
    new Float32Array([9, 9, 0, 0, 0, 9, 9, 2, 0, 0, 9, 9, 0, 2, 0]),
    5,
  );
  const first = new THREE.BufferGeometry().setAttribute(
    'position',
    new THREE.InterleavedBufferAttribute(woven, 3, 2),
  );
  const packed = new THREE.BufferAttribute(
    new Int16Array([-32767, 0, 0, -32767, -32767, 0, 0, -32767, 0]),
    3,
    true,
  );
  const second = new THREE.BufferGeometry().setAttribute('position', packed);
  second.setIndex(new THREE.BufferAttribute(new Uint8Array([0, 1, 2]), 1));
  const { finds, misses } = stage(new THREE.Mesh(first), new THREE.Mesh(second));
  for (const at of [
    [2, 0, 0],
    [0, 2, 0],
    [-1, -1, 0],
  ])
    finds(at);

  first.attributes.position.setXYZ(2, 0, 3, 1).needsUpdate = true;
  finds([0, 3, 1]);
  misses([0, 2, 0]);
});

test('strips, loops, points and draw ranges offer what is drawn', () => {
  const corner = through([0, 0, 0], [2, 0, 0], [2, 2, 0]);
  const { scene, finds, misses } = stage(new THREE.Line(corner), new THREE.Points(through([-2, 1, 0])));
  finds([-2, 1, 0]);
  finds([2, 1, 0], 'edge_center');
  misses([1, 1, 0], 'edge_center');
  scene.add(new THREE.LineLoop(corner));
  finds([1, 1, 0], 'edge_center');
  corner.setDrawRange(1, 2);
  misses([0, 0, 0]);
  finds([2, 1, 0], 'edge_center');
});

test('instances are followed as they move, shear, come and go', () => {
  const row = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 3);
  [-2, 0, 2].forEach((x, i) => row.setMatrixAt(i, new THREE.Matrix4().setPosition(x, 0, 0)));
  const { probe, finds, misses } = stage(row);
  assert.equal(probe([2.5, 0.5, 0.5]).instanceId, 2);
  row.setMatrixAt(0, new THREE.Matrix4().makeScale(0, 0, 0));
  row.setMatrixAt(1, new THREE.Matrix4().makeShear(1, 0, 0, 0, 0, 0));
  row.instanceMatrix.needsUpdate = true;
  misses([-1.5, 0.5, 0.5]);
  finds([0.5, 1, 0.5]);
  row.count = 2;
  misses([2.5, 0.5, 0.5]);
  finds([0.5, 1, 0.5]);
  row.count = 0;
  misses([0.5, 0.5, 0.5]);
});

test('sockets and proxies come from userData', () => {
  const mesh = new THREE.Mesh(new THREE.SphereGeometry());
  mesh.userData.snapProxy = new THREE.BoxGeometry(2, 2, 2);
  mesh.userData.snapSockets = [
    { name: 'back', position: [0, 3, 0] },
    { name: 'tür', position: [0, 0, 2] },
  ];
  const { probe, finds } = stage(mesh);
  finds([1, 1, 1]);
  assert.equal(probe([0, 0, 2], 'socket').name, 'tür');
});

test('a broken geometry is reported once, and the rest still snaps', (t) => {
  const warn = t.mock.method(console, 'warn', () => {});
  const { finds } = stage(box(), new THREE.Mesh(through([0, 0, 0]).setIndex([0, 1, 2])), new THREE.Mesh());
  finds([1, 1, 1]);
  finds([-1, 1, 1]);
  assert.equal(warn.mock.callCount(), 1);
});

test('preparing ends, a share at a time, and changes no answer', () => {
  const { snapper, finds } = stage(new THREE.Mesh(new THREE.CylinderGeometry(1, 1, 2, 64, 100)));
  finds([0, 1, 0], 'circle_center');
  let calls = 1;
  while (!snapper.prepare() && calls < 100) calls++;
  assert.ok(calls > 1 && calls < 100, `It took ${calls} calls.`);
  assert.ok(snapper.prepare(1));
  finds([0, 1, 0], 'circle_center');
});

test('a probe that its budget cuts short says so, and the last of many finds the centre', () => {
  const { snapper, probe, finds } = stage(new THREE.Mesh(new THREE.PlaneGeometry(2, 2, 99, 99)));
  snapper.settings.search_budget = 0.5;
  assert.equal(probe([0, 0, 0], 'face_center'), null);
  assert.equal(snapper.provisional, true);
  for (let turn = 0; snapper.provisional && turn < 100; turn++) probe([0, 0, 0], 'face_center');
  finds([0, 0, 0], 'face_center');
  assert.equal(snapper.provisional, false);
});

test('geometry that leaves the tree gives its memory back', () => {
  const { snapper, scene, finds } = stage(box());
  const sizes = Array.from({ length: 30 }, () => {
    scene.clear().add(new THREE.Mesh(new THREE.PlaneGeometry(2, 2, 100, 100)));
    finds([1, 1, 0]);
    return snapper.memory;
  });
  assert.ok(sizes.at(-1) <= sizes[4] + 65536, sizes.join(' '));
});

test('snap shapes answer where their object carries them, and cross each other', () => {
  const sketch = new THREE.Object3D();
  sketch.userData.snapShapes = [
    { shape: 'line', point: [0, 0, 0], direction: [1, 0, 0] },
    { shape: 'segment', start: [0.5, -1, 0], end: [0.5, 0.5, 0] },
    { shape: 'circle', center: [-1, 0.5, 0], normal: [0, 0, 3], radius: 0.25, name: 'hole' },
    { shape: 'plane', point: [0, -1, 0], normal: [0, 1, 0] },
  ];
  const arm = new THREE.Group().add(sketch.translateY(0.5));
  arm.scale.setScalar(2);
  const { probe, finds, misses } = stage(arm);
  finds([1, 1, 0], 'intersection');
  finds([1, 0.5, 0], 'edge_center');
  const { object, name, primitive } = probe([-2, 2, 0], 'circle_center');
  assert.deepEqual([object, name, primitive], [sketch, 'hole', 2]);
  assertNear([probe([-2, 2.5, 0], 'edge').point.distanceTo(new THREE.Vector3(-2, 2, 0))], [0.5], 1e-9);
  assertNear([probe([0, -1, 2], 'face').point.y], [-1], 1e-9);
  assert.equal(probe([1, 1, 0], 'intersection', { ignore: [arm] }), null);
  arm.scale.x = 3;
  finds([1.5, 1, 0], 'intersection');
  misses([-3, 2, 0], 'circle_center');
  arm.visible = false;
  misses([1.5, 1, 0], 'intersection');
  sketch.userData.snapShapes = [{ shape: 'line', point: new THREE.Vector3() }];
  assert.throws(() => probe([0, 0, 0]), /Snap shape 0 needs point as an array of three numbers/);
});

test('a probe leaves out the vertices that it is told to, with their faces', () => {
  const mesh = new THREE.Mesh(through([0, 0, 0], [1, 0, 0], [0, 1, 0], [2, 0, 0], [3, 0, 0], [2, 2, 0]));
  const { probe } = stage(mesh);
  const options = { ignoreVertices: [{ object: mesh, vertices: probe([1, 0, 0]).vertices }] };
  assert.deepEqual(
    [probe([1, 0, 0], 'vertex', options), probe([0.2, 0.2, 0], 'face', options)],
    [null, null],
  );
  assert.deepEqual(probe([2, 2, 0], 'vertex', options).vertices, [5]);
});

test('positions in doubles stay exact far from their origin, also when they move', () => {
  const far = 4100000.123;
  const points = new THREE.BufferAttribute(new Float64Array([far, 0, 0, far + 1, 0, 0, far, 1, 0]), 3);
  const mesh = new THREE.Mesh(new THREE.BufferGeometry().setAttribute('position', points));
  const { finds } = stage(mesh.translateX(-4100000));
  finds([0.123, 1, 0]);
  points.setX(2, far + 0.25).needsUpdate = true;
  finds([0.373, 1, 0]);
});
