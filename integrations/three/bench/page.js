// Detent beside three-mesh-bvh on a bumpy terrain of a million triangles, in turn, with medians over repeats.
import * as THREE from 'three';
import { MeshBVH } from './node_modules/three-mesh-bvh/build/index.module.js';
import { DetentSnapper } from 'detent-three';

const [WIDTH, HEIGHT, RADIUS, REPEATS, PROBES] = [1920, 1080, 16, 7, 2000];

function terrain() {
  const geometry = new THREE.PlaneGeometry(100, 100, 708, 708).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++) {
    const [x, z] = [position.getX(i), position.getZ(i)];
    position.setY(i, 3 * Math.sin(x / 7) * Math.cos(z / 9) + 0.2 * Math.sin(3 * x + 2 * z));
  }
  return geometry;
}

const geometry = terrain();
const camera = new THREE.PerspectiveCamera(50, WIDTH / HEIGHT, 0.1, 1000);
camera.position.set(0, 70, 100);
camera.lookAt(0, 0, 0);
camera.updateMatrixWorld();

const toPixel = (point) => {
  const { x, y } = point.project(camera);
  return [((x + 1) * WIDTH) / 2, ((1 - y) * HEIGHT) / 2];
};
const vertex = (index) => new THREE.Vector3().fromBufferAttribute(geometry.attributes.position, index);
const aims = Array.from({ length: PROBES }, (_, i) => {
  const [x, y] = toPixel(vertex(((i + 1) * 104729) % geometry.attributes.position.count));
  return [x + 0.37, y - 0.21];
});

function timed(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** From nothing, so the module's start and the copy into its memory count. */
function detent() {
  const mesh = new THREE.Mesh(geometry);
  let snapper;
  const probe = ([x, y]) => snapper.probe(x, y) ?? console.error('no answer at', x, y);
  const first = timed(() => {
    snapper = new DetentSnapper();
    snapper.settings.elements = ['vertex', 'edge_center', 'edge', 'face'];
    snapper.update(mesh, camera);
    snapper.setView(camera, WIDTH, HEIGHT);
    probe(aims[0]);
  });
  snapper.settings.elements = ['vertex'];
  aims.forEach(probe);
  return { first, probe: timed(() => aims.forEach(probe)) / PROBES };
}

/** What one would write on a ray tree: the nearest corner of the triangles under 25 rays, and a ray to see it. */
function meshBvh() {
  const copy = geometry.clone();
  const raycaster = new THREE.Raycaster();
  const ndc = new THREE.Vector2();
  let tree;
  const cast = ([x, y]) => {
    raycaster.setFromCamera(ndc.set((2 * x) / WIDTH - 1, 1 - (2 * y) / HEIGHT), camera);
    return tree.raycastFirst(raycaster.ray, THREE.DoubleSide);
  };
  const probe = ([x, y]) => {
    let [nearest, distance] = [null, RADIUS];
    for (let i = 0; i < 25; i++) {
      const reach = RADIUS * Math.sqrt(i / 24);
      const face = cast([x + reach * Math.cos(2.4 * i), y + reach * Math.sin(2.4 * i)])?.face;
      for (const corner of face ? [face.a, face.b, face.c] : []) {
        const at = toPixel(vertex(corner));
        const away = Math.hypot(at[0] - x, at[1] - y);
        if (away < distance) [nearest, distance] = [at, away];
      }
    }
    return nearest && cast(nearest);
  };
  const first = timed(() => (tree = new MeshBVH(copy)));
  aims.forEach(probe);
  return {
    first,
    probe: timed(() => aims.forEach(probe)) / PROBES,
    ray: timed(() => aims.forEach(cast)) / PROBES,
  };
}

export function measure() {
  const runs = Array.from({ length: REPEATS }, () => {
    window.gc();
    return { ours: detent(), theirs: meshBvh() };
  });
  const median = (side, key) => runs.map((run) => run[side][key]).sort((a, b) => a - b)[REPEATS >> 1];
  return {
    triangles: geometry.index.count / 3,
    coldest: runs[0].ours.first,
    first: [median('ours', 'first'), median('theirs', 'first')],
    probe: [median('ours', 'probe'), median('theirs', 'probe')],
    ray: median('theirs', 'ray'),
  };
}
