// Turns pointers, the wheel and keys into what they mean for a map.
import type { Point } from "./camera";

export interface Controls {
  pan(dx: number, dy: number): void;
  /** About the middle of the view if there is no anchor. */
  zoom(factor: number, anchor?: Point): void;
  click(point: Point): void;
  /** Selects the next tile that way, or one in the middle of the view. */
  step(dx: number, dy: number): void;
  dismiss(): void;
}

/** How far a press may wander and still be a click (px). */
const SLOP = { mouse: 4, other: 10 };
/** Wheel movement that doubles the zoom, in pixels, lines and pages. A touchpad's pinch comes as a finer wheel. */
const DOUBLING = [500, 15, 2];
const PINCH_DOUBLING = 100;
const KEY_PAN = 64;
export const ZOOM_STEP = 1.25;

const ARROWS: Record<string, readonly [number, number]> = {
  ArrowUp: [0, -1],
  ArrowRight: [1, 0],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
};

/** From the corner of the canvas's content, inside any border and padding. */
function pointOf(canvas: HTMLCanvasElement, event: MouseEvent): Point {
  const box = canvas.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(canvas);
  const scale = Math.abs(box.width - canvas.offsetWidth) < 1 ? 1 : canvas.offsetWidth / box.width;
  return {
    x: (event.clientX - box.left) * scale - canvas.clientLeft - Number.parseFloat(paddingLeft),
    y: (event.clientY - box.top) * scale - canvas.clientTop - Number.parseFloat(paddingTop),
  };
}

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

export function watchPointers(canvas: HTMLCanvasElement, controls: Controls, signal: AbortSignal): void {
  const held = new Map<number, Point>();
  let mayClick = false;

  const press = (event: PointerEvent) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, pointOf(canvas, event));
    mayClick = held.size === 1;
  };
  const move = (event: PointerEvent) => {
    const from = held.get(event.pointerId);
    if (!from) return;
    const to = pointOf(canvas, event);
    if (mayClick && distance(from, to) <= SLOP[event.pointerType === "mouse" ? "mouse" : "other"]) return;
    mayClick = false;
    held.set(event.pointerId, to);
    // Two fingers scale the map about the point between them, and carry that point along.
    const other = [...held].find(([id]) => id !== event.pointerId)?.[1];
    if (other && distance(from, other) > 0) {
      controls.zoom(distance(to, other) / distance(from, other), {
        x: (from.x + other.x) / 2,
        y: (from.y + other.y) / 2,
      });
    }
    controls.pan((to.x - from.x) / held.size, (to.y - from.y) / held.size);
  };
  const release = (event: PointerEvent) => {
    const from = held.get(event.pointerId);
    held.delete(event.pointerId);
    if (from && mayClick && event.type === "pointerup") controls.click(from);
  };
  const wheel = (event: WheelEvent) => {
    event.preventDefault();
    const isPinch = event.ctrlKey && Math.abs(event.deltaY) < 50;
    controls.zoom(
      2 ** (-event.deltaY / (isPinch ? PINCH_DOUBLING : (DOUBLING[event.deltaMode] ?? 1))),
      pointOf(canvas, event),
    );
  };

  canvas.addEventListener("pointerdown", press, { signal });
  canvas.addEventListener("pointermove", move, { signal });
  canvas.addEventListener("pointerup", release, { signal });
  canvas.addEventListener("pointercancel", release, { signal });
  canvas.addEventListener("wheel", wheel, { signal, passive: false });
}

export function watchKeys(target: HTMLElement, controls: Controls, signal: AbortSignal): void {
  const actionFor = (event: KeyboardEvent) => {
    const arrow = ARROWS[event.key];
    if (arrow && event.shiftKey) return () => controls.step(...arrow);
    if (arrow) return () => controls.pan(-arrow[0] * KEY_PAN, -arrow[1] * KEY_PAN);
    if (event.key === "+" || event.key === "=") return () => controls.zoom(ZOOM_STEP);
    if (event.key === "-") return () => controls.zoom(1 / ZOOM_STEP);
    if (event.key === "Enter" && event.target instanceof HTMLCanvasElement) return () => controls.step(0, 0);
    return event.key === "Escape" ? () => controls.dismiss() : undefined;
  };
  const press = (event: KeyboardEvent) => {
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : actionFor(event);
    if (!action) return;
    if (event.key !== "Escape") event.preventDefault(); // which may also close the host page's dialog
    action();
  };
  target.addEventListener("keydown", press, { signal });
}
