// Turns the pointer, the wheel and the keys into moves of the plan.
import { zoomStep } from "../framing";
import { clamp } from "../shapes";

/** In CSS pixels, right and down from the middle of the canvas. */
export interface Spot {
  readonly x: number;
  readonly y: number;
}

export interface Gestures {
  /** Carries the ground at one spot to another, and enlarges it there by `zoom`. */
  carry(from: Spot, to: Spot, zoom: number): void;
  choose(spot: Spot): void;
}

const middle: Spot = { x: 0, y: 0 };
/** A press that strays farther than this is a drag, and no click. */
const tremor = 5; // px
const stride = 80; // px

/** The spot that each key brings to the middle, and how it zooms. */
const keys: Readonly<Record<string, readonly [x: number, y: number, zoom: number]>> = {
  ArrowLeft: [-1, 0, 1],
  ArrowRight: [1, 0, 1],
  ArrowUp: [0, -1, 1],
  ArrowDown: [0, 1, 1],
  "+": [0, 0, zoomStep],
  "=": [0, 0, zoomStep],
  "-": [0, 0, 1 / zoomStep],
};

function spotOf(canvas: HTMLElement, event: MouseEvent): Spot {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  return { x: event.clientX - left - width / 2, y: event.clientY - top - height / 2 };
}

/** The middle of some fingers, and their mean distance from it. */
function grip(spots: readonly Spot[]): Spot & { spread: number } {
  const mean = (of: (spot: Spot) => number) => spots.reduce((sum, spot) => sum + of(spot), 0) / spots.length;
  const [x, y] = [mean((spot) => spot.x), mean((spot) => spot.y)];
  return { x, y, spread: mean((spot) => Math.hypot(spot.x - x, spot.y - y)) };
}

function followPointers(canvas: HTMLElement, gestures: Gestures): void {
  const held = new Map<number, Spot>();
  let click: Spot | null = null;
  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, spotOf(canvas, event));
    click = held.size === 1 ? spotOf(canvas, event) : null;
  });
  canvas.addEventListener("pointermove", (event) => {
    const spot = spotOf(canvas, event);
    if (!held.has(event.pointerId) || (click && Math.hypot(spot.x - click.x, spot.y - click.y) < tremor))
      return;
    click = null;
    const before = grip([...held.values()]);
    const after = grip([...held.set(event.pointerId, spot).values()]);
    gestures.carry(before, after, before.spread > 0 && after.spread > 0 ? after.spread / before.spread : 1);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (held.delete(event.pointerId) && click) gestures.choose(click);
  });
  canvas.addEventListener("pointercancel", (event) => held.delete(event.pointerId));
}

export function listen(canvas: HTMLElement, gestures: Gestures): void {
  followPointers(canvas, gestures);
  const wheel = (event: WheelEvent) => {
    event.preventDefault();
    // A pinch on a touchpad comes as small turns of the wheel with Ctrl held.
    const turn =
      event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33) * (event.ctrlKey ? 5 : 1);
    const spot = spotOf(canvas, event);
    gestures.carry(spot, spot, 2 ** clamp(-turn / 360, -1, 1));
  };
  canvas.addEventListener("wheel", wheel, { passive: false });
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Enter") gestures.choose(middle);
    const move = keys[event.key];
    if (!move) return;
    event.preventDefault();
    const [x, y, zoom] = move;
    const step = event.shiftKey ? stride / 8 : stride;
    gestures.carry({ x: x * step, y: y * step }, middle, zoom);
  });
}
