// What a pointer move costs in a drag among 20,000 objects: DetentControls and TransformControls in turn.
import * as THREE from 'three';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import { DetentControls } from 'detent-three';

const [WIDTH, HEIGHT, OBJECTS, REPEATS, MOVES] = [800, 600, 20_000, 9, 1000];

const canvas = document.body.appendChild(
  Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT }),
);
canvas.setPointerCapture = canvas.releasePointerCapture = () => {};
const camera = new THREE.PerspectiveCamera(50, WIDTH / HEIGHT, 0.1, 1000);
camera.position.set(0, 14, 20);
camera.lookAt(0, 0, 0);

const scene = new THREE.Scene();
const box = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshStandardMaterial());
for (let i = 0; i < OBJECTS; i++)
  scene.add(
    box
      .clone()
      .translateX(2 * (i % 141) - 140)
      .translateZ(2 * Math.floor(i / 141) - 140),
  );
const crate = box.clone();
scene.add(crate);

function send(type, clientX, clientY) {
  const button = type === 'pointermove' ? -1 : 0;
  canvas.dispatchEvent(
    new PointerEvent(type, { clientX, clientY, button, pointerId: 1, pointerType: 'mouse' }),
  );
}

/** Drags the middle of the gizmo round the screen. Gives the milliseconds of the press and of one move. */
function drag(controls) {
  crate.position.set(0, 0, 0);
  controls.enabled = true;
  scene.add(controls.attach(crate).getHelper()).updateMatrixWorld();
  camera.updateMatrixWorld();
  send('pointermove', WIDTH / 2, HEIGHT / 2);
  const pressed = performance.now();
  send('pointerdown', WIDTH / 2, HEIGHT / 2);
  const begun = performance.now();
  for (let i = 1; i <= MOVES; i++)
    send('pointermove', WIDTH / 2 + 300 * Math.sin(i / 90), HEIGHT / 2 + 200 * Math.sin(i / 70));
  const move = (performance.now() - begun) / MOVES;
  if (!controls.dragging || crate.position.length() < 1) throw new Error('Nothing was dragged.');
  send('pointerup', 0, 0);
  controls.enabled = false;
  scene.remove(controls.detach().getHelper());
  return { press: begun - pressed, move };
}

export function measure() {
  const kinds = {
    TransformControls: [TransformControls],
    'Detent, steps only': [DetentControls],
    'Detent, vertex, edge and face': [DetentControls, ['vertex', 'edge', 'face', 'grid']],
  };
  const runs = Object.entries(kinds).map(([name, [Kind, elements]]) => {
    const controls = Object.assign(new Kind(camera, canvas), { enabled: false, translationSnap: 0.5 });
    if (elements) Object.assign(controls.settings, { elements, base: 'closest' });
    return { name, controls, drags: [] };
  });
  for (let round = 0; round < REPEATS; round++) for (const run of runs) run.drags.push(drag(run.controls));
  return runs.map(({ name, drags }) => {
    const median = (key) => drags.map((one) => one[key]).sort((a, b) => a - b)[REPEATS >> 1];
    return { name, move: median('move'), press: median('press'), firstPress: drags[0].press };
  });
}
