// Keeps a canvas at one pixel for each of the screen's, whatever size the page gives it.
import type { Size } from "./camera";

/** Calls `resized` with the size in CSS pixels whenever the canvas has been cleared for a new size or density. */
export function keepSharp(canvas: HTMLCanvasElement, resized: (size: Size) => void, signal: AbortSignal): void {
  // Or else a canvas with no size in CSS would grow with its own pixels.
  canvas.style.contain = "size";
  canvas.style.containIntrinsicSize ||= `${canvas.width}px ${canvas.height}px`;

  const observer = new ResizeObserver(([entry]) => {
    if (!entry) return;
    const { width, height } = entry.contentRect;
    // Only the browser knows how it rounds, but not all say, and those that emulate a screen say wrongly.
    const exact = entry.devicePixelContentBoxSize?.[0];
    const pixels = (length: number, told = 0) =>
      Math.abs(told - length * devicePixelRatio) <= 1 ? told : Math.round(length * devicePixelRatio);
    canvas.width = pixels(width, exact?.inlineSize);
    canvas.height = pixels(height, exact?.blockSize);
    resized({ width, height });
  });
  const observe = () => {
    observer.disconnect();
    observer.observe(canvas);
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", observe, {
      once: true,
      signal,
    });
  };
  observe();
  signal.addEventListener("abort", () => observer.disconnect());
}
