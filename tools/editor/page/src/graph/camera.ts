import { signal } from "@preact/signals";
import type { Size } from "../hooks";
import { clamp } from "../numbers";
import type { Rectangle } from "./drawing";

export interface Point {
  x: number;
  y: number;
}

/** Pans and zooms a drawing inside a viewport. */
export class Camera {
  /** Where the drawing's corner lies in the viewport. */
  readonly view = signal({ x: 0, y: 0, scale: 1 });
  /** Until the user moves it, it keeps the whole drawing in sight. */
  readonly fitsAll = signal(true);

  fit(bounds: Rectangle, viewport: Size): void {
    const scale = Math.min(viewport.width / bounds.width, viewport.height / bounds.height, 1.25);
    if (scale > 0) this.centre(bounds, viewport, scale);
  }

  /** Brings a box to the middle, large enough to read, unless all is readable as it is. */
  reveal(box: Rectangle, viewport: Size): void {
    if (this.fitsAll.peek() && this.view.peek().scale >= 0.6) return;
    const fitting = 0.95 * Math.min(viewport.width / box.width, viewport.height / box.height);
    this.fitsAll.value = false;
    this.centre(box, viewport, Math.min(Math.max(this.view.peek().scale, 0.9), fitting));
  }

  pan(across: number, down: number): void {
    const { x, y, scale } = this.view.peek();
    this.fitsAll.value = false;
    this.view.value = { x: x + across, y: y + down, scale };
  }

  /** `pivot`, a point in the viewport, stays where it is. */
  zoom(factor: number, pivot: Point): void {
    const fixed = this.toDrawing(pivot);
    const scale = clamp(this.view.peek().scale * factor, 0.03, 4);
    this.fitsAll.value = false;
    this.view.value = { x: pivot.x - fixed.x * scale, y: pivot.y - fixed.y * scale, scale };
  }

  toDrawing(point: Point): Point {
    const { x, y, scale } = this.view.peek();
    return { x: (point.x - x) / scale, y: (point.y - y) / scale };
  }

  private centre(box: Rectangle, viewport: Size, scale: number): void {
    this.view.value = {
      x: viewport.width / 2 - (box.x + box.width / 2) * scale,
      y: viewport.height / 2 - (box.y + box.height / 2) * scale,
      scale,
    };
  }
}
