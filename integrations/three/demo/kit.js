// A small kit, and a level begun with it. No piece has a socket, and the level lies on no grid.
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

const box = (/** @type {number[]} */ ...[width, height, depth, x = 0, y = 0, z = 0]) =>
  new THREE.BoxGeometry(width, height, depth).translate(x, y + height / 2, z);

const drum = (/** @type {number[]} */ ...[top, bottom, height, sides, y = 0]) =>
  new THREE.CylinderGeometry(top, bottom, height, sides).translate(0, y + height / 2, 0);

/** @type {(name: string, color: number, ...parts: THREE.BufferGeometry[]) => THREE.Object3D} */
function piece(name, color, ...parts) {
  const geometry = mergeGeometries(parts);
  const mesh = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color, flatShading: true }));
  // The outline shows where one piece ends and the next begins. It is no part of the shape.
  const ink = new THREE.LineBasicMaterial({ color: 0x000000, transparent: true, opacity: 0.3 });
  const outline = new THREE.LineSegments(new THREE.EdgesGeometry(geometry, 35), ink);
  outline.userData.snapTarget = false;
  mesh.material.polygonOffset = true;
  mesh.material.polygonOffsetFactor = 1;
  return Object.assign(mesh.add(outline), { name });
}

const posts = [-0.7, 0.7].map((x) => box(0.6, 2.2, 0.2, x));
const legs = [-0.6, 0.6].flatMap((x) => [-0.3, 0.3].map((z) => box(0.1, 0.7, 0.1, x, 0, z)));

export const KIT = {
  floor: piece('Floor', 0x8d99ab, box(2, 0.2, 2)),
  wall: piece('Wall', 0xcfc6b4, box(2, 2.2, 0.2)),
  window: piece('Window', 0xcfc6b4, ...posts, box(0.8, 0.9, 0.2), box(0.8, 0.4, 0.2, 0, 1.8)),
  door: piece('Door', 0xcfc6b4, ...posts, box(0.8, 0.4, 0.2, 0, 1.8)),
  stairs: piece('Stairs', 0x6f8fb5, ...[1, 2, 3, 4].map((i) => box(2, 0.3 * i, 0.5, 0, 0, 1.25 - 0.5 * i))),
  table: piece('Table', 0xa8703f, box(1.4, 0.1, 0.8, 0, 0.7), ...legs),
  crate: piece('Crate', 0xd9873a, box(0.8, 0.8, 0.8)),
  pot: piece('Pot', 0xc0574a, drum(0.22, 0.15, 0.35, 11)),
  hex: piece('Hex', 0x76a65b, drum(1, 1, 0.3, 6)),
};

/** The last piece lies beside its place, ready to be dragged there. */
export function firstLevel() {
  /** @type {[keyof KIT, number, number, number, number?][]} */
  const plan = [
    ['floor', -2, 0, -1],
    ['floor', 0, 0, -1],
    ['floor', 2, 0, -1],
    ['floor', -2, 0, 1],
    ['floor', 0, 0, 1],
    ['wall', -2, 0.2, -2],
    ['window', 0, 0.2, -2],
    ['door', -3, 0.2, -1, 90],
    ['table', -0.2, 0.2, -1.5],
    ['pot', 0.1, 1, -1.5],
    ['crate', -1.9, 0.2, 1],
    ['hex', -1.5, 0, 4.5],
    ['hex', -1.5 + Math.sqrt(3), 0, 4.5],
    ['floor', 3.6, 0, 2.6, 14],
  ];
  const [up, heading] = [new THREE.Vector3(0, 1, 0), -17];
  return plan.map(([name, x, y, z, turn = 0]) => {
    const copy = KIT[name].clone();
    copy.position.set(x, y, z).applyAxisAngle(up, THREE.MathUtils.degToRad(heading));
    copy.rotation.y = THREE.MathUtils.degToRad(heading + turn);
    return copy;
  });
}
