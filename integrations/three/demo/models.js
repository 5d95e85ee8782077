// Reads the visitor's own models.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const isModel = (/** @type {File} */ { name }) => /\.(glb|gltf)$/i.test(name);

/**
 * A model's own URIs are never fetched. They are looked up among the files that were chosen with it.
 * @param {File} file
 * @param {File[]} others
 */
async function read(file, others) {
  const [missing, lent] = [new Set(), /** @type {string[]} */ ([])];
  let unreadable = 0;
  const manager = new THREE.LoadingManager().setURLModifier((url) => {
    if (/^(blob|data):/.test(url)) return url;
    const name = url.replace(/.*\//, '');
    const other = others.find((each) => [each.name, encodeURIComponent(each.name)].includes(name));
    if (other) lent.push(URL.createObjectURL(other));
    else missing.add(name);
    return other ? lent[lent.length - 1] : 'data:,';
  });
  manager.onError = () => unreadable++;
  const lacks = () => `It needs ${[...missing].join(', ')}: choose those files together with it.`;
  try {
    const { scene } = await new GLTFLoader(manager).parseAsync(await file.arrayBuffer(), '');
    if (!scene || new THREE.Box3().setFromObject(scene).isEmpty())
      return { report: `${file.name} has no scene with geometry, so nothing was added.` };
    const warning =
      missing.size > 0
        ? ` Textures are missing. ${lacks()}`
        : unreadable
          ? ' A texture could not be read.'
          : '';
    scene.name = file.name.replace(/\.\w+$/, '');
    return { model: scene, report: `${file.name} is on the shelf.${warning}` };
  } catch (error) {
    const cause =
      error instanceof SyntaxError ? 'It is no glTF file.' : String(Object(error).message ?? error);
    return { report: `${file.name} could not be opened. ${missing.size > 0 ? lacks() : cause}` };
  } finally {
    lent.forEach((url) => URL.revokeObjectURL(url));
  }
}

/**
 * Gives each model that opens, and a sentence on each that was tried.
 * @param {File[]} files
 * @returns {Promise<{ model?: THREE.Object3D, report: string }[]>}
 */
export function readModels(files) {
  const models = files.some(isModel) ? files.filter(isModel) : files;
  return Promise.all(models.map((file) => read(file, files)));
}
