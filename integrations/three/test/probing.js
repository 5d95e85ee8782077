// The installed package and three.js in Node.js, and a scene to probe.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { assertNear } from '../../web/test/near.js';

export const site = process.env.DETENT_SITE;
export const installed = (path) => join(site, 'node_modules', path);
export const checkout = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
export const THREE = await import(pathToFileURL(installed('three/build/three.module.js')));
export const { DetentControls, DetentError, DetentSnapper } = await import(
  pathToFileURL(installed('detent-three/lib/index.js'))
);

/** A scene of these objects, and a probe that aims 3 pixels off a world point. */
export function stage(...objects) {
  const snapper = new DetentSnapper();
  const scene = new THREE.Scene().add(...objects);
  const camera = new THREE.PerspectiveCamera(50, 1);
  camera.position.set(2, 3, 9);
  camera.lookAt(0, 0, 0);
  const probe = (at, element = 'vertex', options = {}) => {
    snapper.settings.elements = [element];
    snapper.update(scene, camera);
    snapper.setView(camera, 1000, 1000);
    const { x, y } = new THREE.Vector3(...at).project(camera);
    return snapper.probe(500 * (x + 1) + 3, 500 * (1 - y), options);
  };
  const finds = (at, element) => assertNear(probe(at, element)?.point.toArray(), at, 1e-4);
  const misses = (at, element) => assert.equal(probe(at, element), null);
  return { snapper, scene, camera, probe, finds, misses };
}

export const box = () => new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2));
export const through = (...points) =>
  new THREE.BufferGeometry().setFromPoints(points.map((p) => new THREE.Vector3(...p)));
