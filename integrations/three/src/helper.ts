// Draws the library's overlay with plain meshes in front of the camera, so any three.js renderer can show it.
import {
  BufferAttribute,
  BufferGeometry,
  CanvasTexture,
  Color,
  DoubleSide,
  Mesh,
  MeshBasicMaterial,
  Object3D,
  SRGBColorSpace,
  Vector3,
} from 'three';
import type { Camera } from 'three';
import { C, overlayFont } from 'detent-core';
import type { OverlayShape } from 'detent-core';
import type { ClippingRenderer } from './types.js';

/** A depth that lies between the near and the far plane in every convention. */
const DEPTH = 0.5;

/** A filled overlay, and the pane that it is for. */
export interface Frame {
  shapes: OverlayShape[];
  camera: Camera;
  width: number;
  height: number;
}

const point = new Vector3();
const color = new Color();

function inFrontOfCamera({ camera, width, height }: Frame, x: number, y: number): Vector3 {
  return point
    .set((2 * x) / width - 1, 1 - (2 * y) / height, DEPTH)
    .applyMatrix4(camera.projectionMatrixInverse);
}

/** Triangles that are drawn over everything and that no Raycaster hits. */
class Layer extends Mesh<BufferGeometry, MeshBasicMaterial> {
  constructor(material: Partial<MeshBasicMaterial>) {
    super(new BufferGeometry(), new MeshBasicMaterial());
    const onTop = { transparent: true, depthTest: false, depthWrite: false, fog: false, toneMapped: false };
    Object.assign(this.material, onTop, { side: DoubleSide, forceSinglePass: true }, material);
    // The renderer's clipping planes are for the model. They would often take all that lies at the camera.
    this.material.onBeforeCompile = (shader): void => {
      shader.fragmentShader = shader.fragmentShader.replace('#include <clipping_planes_fragment>', '');
    };
    this.frustumCulled = false;
    this.renderOrder = Infinity;
  }

  override raycast(): void {
    // The library does the hit testing.
  }

  fill(attributes: Record<string, number[]>, vertexCount: number): void {
    const room = (this.geometry.getAttribute('position') as BufferAttribute | undefined)?.count ?? 0;
    if (vertexCount > room) {
      this.geometry.dispose();
      this.geometry = new BufferGeometry();
      for (const [name, values] of Object.entries(attributes)) {
        this.geometry.setAttribute(
          name,
          new BufferAttribute(new Float32Array(2 * values.length), values.length / vertexCount),
        );
      }
    }
    this.visible = vertexCount > 0;
    if (!this.visible) return;
    for (const [name, values] of Object.entries(attributes)) {
      (this.geometry.getAttribute(name) as BufferAttribute).set(values).needsUpdate = true;
    }
    this.geometry.setDrawRange(0, vertexCount);
  }

  free(): void {
    this.geometry.dispose();
    this.material.map?.dispose();
    this.material.dispose();
  }
}

/** One line of text, as a quad with a canvas for its texture. */
class Label extends Layer {
  #drawn = '';
  #width = 0;

  constructor() {
    super({});
  }

  show(frame: Frame, text: string, style: string, { width: height, points: [[x, y]] }: OverlayShape): void {
    const key = [text, style, height, devicePixelRatio].join();
    if (key !== this.#drawn) this.#paint(text, style, height);
    this.#drawn = key;
    const uv = [0, 1, 1, 1, 0, 0, 1, 1, 1, 0, 0, 0];
    const position: number[] = [];
    for (let i = 0; i < uv.length; i += 2) {
      position.push(
        ...inFrontOfCamera(
          frame,
          Math.round(x) + uv[i] * this.#width,
          Math.round(y) + (1 - uv[i + 1]) * height,
        ),
      );
    }
    this.fill({ position, uv }, 6);
  }

  #paint(text: string, style: string, height: number): void {
    const canvas = document.createElement('canvas');
    const pen = canvas.getContext('2d');
    if (!pen) return;
    const font = overlayFont(height * devicePixelRatio);
    pen.font = font;
    canvas.width = Math.ceil(pen.measureText(text).width) + 1;
    canvas.height = Math.ceil(height * devicePixelRatio);
    Object.assign(pen, { font, fillStyle: style, textBaseline: 'middle' });
    pen.fillText(text, 0, canvas.height / 2);
    this.#width = canvas.width / devicePixelRatio;
    this.material.map?.dispose();
    this.material.map = Object.assign(new CanvasTexture(canvas), {
      colorSpace: SRGBColorSpace,
      generateMipmaps: false,
    });
    this.material.needsUpdate = true;
  }
}

/** The corners of a shape's triangles, as x and y in turn. */
function cornersOf({ kind, width, points }: OverlayShape): number[] {
  if (kind === C.DETENT_SHAPE_TRIANGLE) return points.flat();
  if (kind !== C.DETENT_SHAPE_LINE) return [];
  const [[x0, y0], [x1, y1]] = points;
  const across = width / 2 / (Math.hypot(x1 - x0, y1 - y0) || 1);
  const [dx, dy] = [(y0 - y1) * across, (x1 - x0) * across];
  return [
    x0 + dx,
    y0 + dy,
    x0 - dx,
    y0 - dy,
    x1 + dx,
    y1 + dy,
    x1 + dx,
    y1 + dy,
    x0 - dx,
    y0 - dy,
    x1 - dx,
    y1 - dy,
  ];
}

/** What `DetentControls.getHelper()` gives. It is redrawn whenever a renderer updates its matrix. */
export class DetentHelper extends Object3D {
  override readonly type = 'DetentHelper';
  /** Colours in place of the library's, by the role of a shape. */
  readonly colors = new Map<number, Color>();
  readonly #nextFrame: () => Frame | undefined;
  readonly #shapes = new Layer({ vertexColors: true });
  readonly #labels: Label[] = [];

  constructor(
    nextFrame: () => Frame | undefined = () => undefined,
    drawnBy?: (renderer: ClippingRenderer) => void,
  ) {
    super();
    this.#nextFrame = nextFrame;
    this.#shapes.renderOrder = Number.MAX_VALUE; // Below the labels.
    this.#shapes.onBeforeRender = (renderer): void => drawnBy?.(renderer);
    this.add(this.#shapes);
  }

  override updateMatrixWorld(): void {
    const frame = this.visible ? this.#nextFrame() : undefined;
    for (const layer of this.children) layer.visible = false;
    if (!frame) return;
    this.#draw(frame);
    for (const layer of this.children) {
      layer.matrixWorld.copy(frame.camera.matrixWorldInverse).invert();
      layer.layers.mask = this.layers.mask;
    }
  }

  free(): void {
    for (const layer of [this.#shapes, ...this.#labels]) layer.free();
  }

  #draw(frame: Frame): void {
    const attributes = { position: [] as number[], color: [] as number[] };
    let labelCount = 0;
    for (const shape of frame.shapes) {
      const [red, green, blue, alpha] = shape.color;
      const shade =
        this.colors.get(shape.role) ?? color.setRGB(red / 255, green / 255, blue / 255, SRGBColorSpace);
      if (shape.kind === C.DETENT_SHAPE_TEXT)
        this.#label(labelCount++).show(frame, shape.text, shade.getStyle(), shape);
      const corners = cornersOf(shape);
      for (let i = 0; i < corners.length; i += 2) {
        const { x, y, z } = inFrontOfCamera(frame, corners[i], corners[i + 1]);
        attributes.position.push(x, y, z);
        attributes.color.push(shade.r, shade.g, shade.b, alpha / 255);
      }
    }
    this.#shapes.fill(attributes, attributes.position.length / 3);
  }

  #label(index: number): Label {
    if (index === this.#labels.length) {
      this.#labels.push(new Label());
      this.add(this.#labels[index]);
    }
    return this.#labels[index];
  }
}
