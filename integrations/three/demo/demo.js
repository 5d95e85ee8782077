// The demo page: a small scene or a dropped .glb, selection by click, undo, and a panel made from the settings.
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { DetentControls } from 'detent-three';

/** @import { Change, SettingInfo, SnapElement } from 'detent-three' */

const HINT =
  'Click to select, then drag a corner or the gizmo. G, R, S transform; End drops; Shift inverts snapping; Ctrl+Z undoes.';
const PANEL = ['enabled', 'base', 'rotate_step', 'align_to_target', 'slide_to_touch'];

const byId = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const isTarget = (/** @type {THREE.Object3D} */ object) => object.userData.detent?.snap_target !== false;
const say = (/** @type {string} */ text) => (byId('status').textContent = text);

const renderer = new THREE.WebGLRenderer({ antialias: true });
document.body.prepend(renderer.domElement);
const camera = new THREE.PerspectiveCamera(45);
const level = new THREE.Group();
const sun = new THREE.DirectionalLight(0xfff1dc, 2);
sun.position.set(3, 8, 5);
const grid = new THREE.GridHelper(20, 20, 0x596273, 0x353b46);
const scene = new THREE.Scene().add(level, sun, grid, new THREE.HemisphereLight(0xcfe0ff, 0x403830, 1.4));
scene.background = new THREE.Color(0x20242b);

const controls = new DetentControls(camera, renderer.domElement);
const orbit = new OrbitControls(camera, renderer.domElement);
controls.snapper.usePreset('layout');
Object.assign(controls.settings, { elements: ['vertex', 'face', 'grid'] });
Object.assign(controls, { targets: level, enableKeys: true, enableGrab: true });
scene.add(controls.getHelper());

/** @type {Change[][]} */
const history = [];
let framePending = false;

function redraw() {
  if (framePending) return;
  framePending = true;
  requestAnimationFrame(() => {
    framePending = false;
    renderer.render(scene, camera);
  });
}

function resize() {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
  redraw();
}

function sampleLevel() {
  const paint = (/** @type {number} */ color) => new THREE.MeshStandardMaterial({ color, flatShading: true });
  /** @type {(name: string, size: number[], at: number[], color: number) => THREE.Mesh} */
  const block = (name, [x, y, z], at, color) => {
    const mesh = new THREE.Mesh(new THREE.BoxGeometry(x, y, z).translate(0, y / 2, 0), paint(color));
    mesh.position.fromArray(at);
    return Object.assign(mesh, { name });
  };
  const steps = [0, 1, 2].map((i) =>
    block('step', [2, 0.4 * (i + 1), 0.6], [2.5, 0, 0.4 - 0.6 * i], 0x8d99ab),
  );
  const pillars = new THREE.InstancedMesh(new THREE.CylinderGeometry(0.25, 0.3, 2.4, 12), paint(0xcfc6b4), 4);
  for (let i = 0; i < 4; i++)
    pillars.setMatrixAt(i, new THREE.Matrix4().setPosition(-3.5, 1.2, 1.5 - 1.2 * i));
  pillars.name = 'pillar';
  const crate = block('crate', [1, 1, 1], [-1, 0, 2], 0xd9873a);
  const wall = block('wall', [4, 2, 0.3], [-1, 0, -2.5], 0x6f8fb5);
  return [crate, wall, block('landing', [2, 1.6, 1.6], [2.5, 0, -1.9], 0x8d99ab), pillars, ...steps];
}

/** @param {THREE.Object3D[]} objects */
function show(objects) {
  controls.detach();
  history.length = 0;
  level.clear().add(...objects);
  const bounds = new THREE.Box3();
  level.traverse((object) => {
    if (object instanceof THREE.Mesh && isTarget(object)) bounds.expandByObject(object);
  });
  const { center, radius } = bounds.getBoundingSphere(new THREE.Sphere());
  const size = radius > 0 ? radius : 1;
  const step = 10 ** Math.round(Math.log10(size / 5));
  controls.translationSnap = step;
  grid.scale.setScalar(step);
  camera.position.set(0.6, 1.1, 1.9).multiplyScalar(size).add(center);
  Object.assign(camera, { near: size / 100, far: size * 100 });
  orbit.target.copy(center);
  orbit.update();
  resize();
}

/** @param {File | undefined} file */
async function open(file) {
  if (!file) return;
  // A model's own URIs are never fetched: only what is inside the file is shown.
  const manager = new THREE.LoadingManager().setURLModifier((url) =>
    /^(blob|data):/.test(url) ? url : 'data:,',
  );
  try {
    show([(await new GLTFLoader(manager).parseAsync(await file.arrayBuffer(), '')).scene]);
    say(`Opened ${file.name}. ${HINT}`);
  } catch (error) {
    say(`${file.name} could not be opened as a .glb: ${error instanceof Error ? error.message : error}`);
  }
}

/** @param {MouseEvent} event */
function select({ clientX, clientY }) {
  const raycaster = new THREE.Raycaster();
  raycaster.setFromCamera(
    new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight),
    camera,
  );
  controls.attach(raycaster.intersectObject(level).find(({ object }) => isTarget(object)) ?? []);
}

function undo() {
  for (const { object, instanceId, before } of history.pop() ?? []) {
    if (object instanceof THREE.InstancedMesh && instanceId !== undefined) {
      object.setMatrixAt(instanceId, before);
      object.instanceMatrix.needsUpdate = true;
      object.computeBoundingSphere();
    } else {
      before.decompose(object.position, object.quaternion, object.scale);
    }
  }
  redraw();
}

/**
 * Adds a labelled field that shows `read()` after every change of the controls.
 * @param {string} parent
 * @param {Pick<SettingInfo, 'type' | 'label' | 'choices'> & Partial<SettingInfo>} info
 * @param {() => unknown} read
 * @param {(value: unknown) => void} write
 */
function addField(parent, { type, label, help = '', choices }, read, write) {
  const field = /** @type {HTMLInputElement} */ (
    document.createElement(type === 'choice' ? 'select' : 'input')
  );
  if (type === 'choice') field.append(...choices.map((choice) => new Option(choice)));
  else field.type = type === 'boolean' ? 'checkbox' : 'number';
  const key = type === 'boolean' ? 'checked' : type === 'number' ? 'valueAsNumber' : 'value';
  const refresh = () => Object.assign(field, { [key]: read() });
  field.addEventListener('change', () => {
    try {
      write(field[key]);
    } catch (error) {
      say(String(error));
    }
    refresh();
    field.blur();
  });
  controls.addEventListener('change', refresh);
  const row = Object.assign(document.createElement('label'), { title: help });
  row.append(...(type === 'boolean' ? [field, label] : [label, field]));
  byId(parent).append(row);
}

function buildPanel() {
  const { settings } = controls;
  for (const info of controls.snapper.describeSettings()) {
    if (PANEL.includes(info.name)) {
      addField(
        'settings',
        info,
        () => settings[info.name],
        (value) => Object.assign(settings, { [info.name]: value }),
      );
    }
    for (const element of /** @type {SnapElement[]} */ (info.type === 'elements' ? info.choices : [])) {
      const others = () => settings.elements.filter((other) => other !== element);
      addField(
        'elements',
        { type: 'boolean', label: element.replace('_', ' '), choices: [] },
        () => settings.elements.includes(element),
        (on) => (settings.elements = on ? [...others(), element] : others()),
      );
    }
  }
  for (const name of ['mode', 'space']) {
    byId(name).addEventListener('change', () => {
      Object.assign(controls, { [name]: byId(name).value });
      byId(name).blur();
    });
  }
}

/** Where a press was that began no gesture: it selects, unless it turns into an orbit. */
let press = /** @type {PointerEvent | null} */ (null);
renderer.domElement.addEventListener(
  'pointerdown',
  (event) => (press = controls.dragging || event.button ? null : event),
);
renderer.domElement.addEventListener('pointerup', (event) => {
  if (press && Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < 4) select(event);
});

controls.addEventListener('change', redraw);
controls.addEventListener('dragging-changed', ({ value }) => (orbit.enabled = !value));
controls.addEventListener('commit', ({ changes }) => history.push(changes));
controls.addEventListener('mouseUp', () => say(HINT));
controls.addEventListener('objectChange', () => {
  const { element, hit } = controls.status ?? {};
  say(
    element
      ? `Snapped to ${element.replace('_', ' ')}${hit?.object.name ? ` of ${hit.object.name}` : ''}`
      : HINT,
  );
});
orbit.addEventListener('change', redraw);
byId('choose').addEventListener('click', () => byId('file').click());
byId('file').addEventListener('change', () => open(byId('file').files?.[0]));
addEventListener('resize', resize);
addEventListener('keydown', (event) => {
  if (event.key === 'z' && (event.ctrlKey || event.metaKey) && !controls.dragging) undo();
});
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  event.preventDefault();
  open(event.dataTransfer?.files[0]);
});

buildPanel();
show(sampleLevel());
controls.attach(level.children[0]);
say(HINT);

export { camera, controls, level };
