// Draws the gizmo and the markers on a 2D canvas of its own, which lies over the engine's.
import * as C from './generated/constants.js';
import type { OverlayShape } from './gestures.js';
import type { Pane } from './host.js';

/** The font of a text that is this high. The library sizes its plate for letters 0.55 of that wide. */
export function overlayFont(height: number): string {
  return `${String(0.91 * height)}px monospace`;
}

function styleOf({ color: [red, green, blue, alpha] }: OverlayShape): string {
  return `rgb(${[red, green, blue].join(' ')} / ${String(alpha / 255)})`;
}

/** Triangles of one colour are filled as one path, or their shared edges would show as seams. */
function fillTriangles(
  pen: CanvasRenderingContext2D,
  shapes: readonly OverlayShape[],
  first: number,
): number {
  const style = styleOf(shapes[first]);
  let end = first;
  pen.beginPath();
  for (; shapes.at(end)?.kind === C.DETENT_SHAPE_TRIANGLE && styleOf(shapes[end]) === style; end++) {
    const [a, b, c] = shapes[end].points;
    const clockwise = (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0]);
    pen.moveTo(a[0], a[1]);
    for (const [x, y] of clockwise ? [b, c] : [c, b]) pen.lineTo(x, y);
  }
  pen.fill();
  return end - 1;
}

export function drawOverlay(pen: CanvasRenderingContext2D, shapes: readonly OverlayShape[]): void {
  pen.textBaseline = 'middle';
  for (let i = 0; i < shapes.length; i++) {
    const { kind, width, points, text } = shapes[i];
    pen.fillStyle = pen.strokeStyle = styleOf(shapes[i]);
    if (kind === C.DETENT_SHAPE_TRIANGLE) {
      i = fillTriangles(pen, shapes, i);
    } else if (kind === C.DETENT_SHAPE_LINE) {
      pen.lineWidth = width;
      pen.beginPath();
      for (const [x, y] of points.slice(0, 2)) pen.lineTo(x, y);
      pen.stroke();
    } else if (kind === C.DETENT_SHAPE_TEXT) {
      pen.font = overlayFont(width);
      pen.fillText(text, points[0][0], points[0][1] + width / 2);
    }
  }
}

export class CanvasOverlay {
  readonly canvas = document.createElement('canvas');

  constructor(below: HTMLElement) {
    this.canvas.style.cssText =
      'position: absolute; left: 0; top: 0; margin: 0; border: 0; background: none; pointer-events: none';
    below.after(this.canvas);
  }

  draw(shapes: readonly OverlayShape[], { left, top, width, height }: Pane): void {
    const { canvas } = this;
    const { style } = canvas;
    style.display = shapes.length > 0 ? 'block' : 'none';
    const pen = canvas.getContext('2d');
    if (shapes.length === 0 || !pen) return;
    // It is moved by its distance from the pane, whatever it is positioned within.
    const now = canvas.getBoundingClientRect();
    const pixels = (value: number): string => `${String(value)}px`;
    style.left = pixels(parseFloat(style.left) + left - now.left);
    style.top = pixels(parseFloat(style.top) + top - now.top);
    [style.width, style.height] = [pixels(width), pixels(height)];
    const [across, down] = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, width, height);
    drawOverlay(pen, shapes);
  }

  dispose(): void {
    this.canvas.remove();
  }
}
