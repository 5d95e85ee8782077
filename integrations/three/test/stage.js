// The page of controls.test.js: two boxes, and a way to start afresh with either kind of controls.
import * as THREE from 'three';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import { DetentControls } from 'detent-three';

const renderer = new THREE.WebGLRenderer();
renderer.setPixelRatio(devicePixelRatio);
renderer.setSize(700, 500);
// Off the page's corner, so that a mix-up of client and canvas pixels shows.
renderer.domElement.style.margin = '40px 60px';
document.body.append(renderer.domElement);

const EVENTS = ['axis-changed', 'dragging-changed', 'mouseDown', 'objectChange', 'mouseUp', 'commit'];

function reset({ original = false, orthographic = false } = {}) {
  window.controls?.dispose();
  renderer.clippingPlanes = [];
  const camera = orthographic
    ? new THREE.OrthographicCamera(-4.9, 4.9, 3.5, -3.5, 0.1, 100)
    : new THREE.PerspectiveCamera(50, 1.4, 0.1, 100);
  camera.position.set(3, 3, 7);
  camera.lookAt(1, 0, 0);
  const crate = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial({ color: 0x404040 }));
  const wall = crate.clone();
  wall.position.set(3, 0, 0);
  const controls = new (original ? TransformControls : DetentControls)(camera, renderer.domElement).attach(
    crate,
  );
  const scene = new THREE.Scene().add(crate, wall, controls.getHelper?.() ?? controls);
  const events = [];
  for (const type of EVENTS)
    controls.addEventListener(type, (event) => events.push({ ...event, target: null }));
  Object.assign(window, { camera, crate, wall, controls, scene, events });
  renderer.render(scene, camera);
}

/** Where a world point is on the page. */
function pixel(at) {
  window.camera.updateMatrixWorld();
  const { x, y } = new THREE.Vector3(...at).project(window.camera);
  return [60 + 350 * (x + 1), 40 + 250 * (1 - y)];
}

/** Renders, and lists the page positions of the pixels that pass `test`. */
function pixelsWhere(test) {
  renderer.render(window.scene, window.camera);
  const { width, height } = renderer.domElement;
  const pen = new OffscreenCanvas(width, height).getContext('2d');
  pen.drawImage(renderer.domElement, 0, 0);
  const { data } = pen.getImageData(0, 0, width, height);
  const found = [];
  for (let i = 0; i < width * height; i++) {
    if (!test(data[4 * i], data[4 * i + 1], data[4 * i + 2])) continue;
    found.push([
      60 + ((i % width) + 0.5) / devicePixelRatio,
      40 + (Math.floor(i / width) + 0.5) / devicePixelRatio,
    ]);
  }
  return found;
}

Object.assign(window, { THREE, TransformControls, renderer, reset, pixel, pixelsWhere });
