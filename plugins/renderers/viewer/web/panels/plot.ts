// The frame of a chart: its axes, their ticks and their titles.
import { svg } from "#web/dom";
import { roundBelow } from "#web/format";
import { mix } from "../shapes";

export interface Axis {
  readonly title: string;
  readonly ticks: readonly (readonly [value: number, label: string])[];
  /** From 0 at the axis's start to 1 at its end. */
  readonly share: (value: number) => number;
}

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const ticksAt = (values: number[]) => values.map((value) => [value, compact.format(value)] as const);

/** From 0 to a round number that is at least `most`. */
export function linear(title: string, most: number): Axis {
  const reach = most > 0 ? most : 4;
  const step = roundBelow(reach / 2.4);
  const steps = Math.ceil(reach / step);
  const values = Array.from({ length: steps + 1 }, (_, i) => i * step);
  return { title, ticks: ticksAt(values), share: (value) => value / (steps * step) };
}

/** Whole decades round some positive values. */
export function logarithmic(title: string, values: readonly number[]): Axis {
  const low = Math.floor(Math.log10(Math.min(...values)));
  const decades = Math.max(1, Math.ceil(Math.log10(Math.max(...values))) - low);
  const powers = Array.from({ length: decades + 1 }, (_, i) => 10 ** (low + i));
  return { title, ticks: ticksAt(powers), share: (value) => (Math.log10(value) - low) / decades };
}

/** Category i is at the value i. */
export function categories(title: string, labels: readonly string[]): Axis {
  return { title, ticks: labels.map((label, i) => [i, label]), share: (i) => (i + 0.5) / labels.length };
}

export const chartWidth = 328;
const box = { left: 36, right: chartWidth - 12, top: 24, bottom: 124 };
const chartHeight = box.bottom + 34;

export function text(x: number, y: number, anchor: "start" | "middle" | "end", content: string): SVGElement {
  return svg("text", { x, y, "text-anchor": anchor }, content);
}

export class Plot {
  readonly element = svg("svg", { viewBox: `0 0 ${chartWidth} ${chartHeight}` });

  constructor(
    private readonly across: Axis,
    private readonly up: Axis,
  ) {
    for (const [value, label] of up.ticks) {
      const y = this.y(value);
      const line = svg("path", {
        class: y === box.bottom ? "axis" : "rule",
        d: `M${box.left} ${y}H${box.right}`,
      });
      this.element.append(line, text(box.left - 6, y + 3.5, "end", label));
    }
    this.element.append(
      ...across.ticks.map(([value, label]) => text(this.x(value), box.bottom + 15, "middle", label)),
      text(box.right, chartHeight - 3, "end", across.title),
      text(0, 10, "start", up.title),
    );
  }

  x(value: number): number {
    return mix(box.left, box.right, this.across.share(value));
  }

  y(value: number): number {
    return mix(box.bottom, box.top, this.up.share(value));
  }

  /** The data of a path through some points. */
  through(points: readonly (readonly [number, number])[]): string {
    return `M${points.map(([x, y]) => `${this.x(x).toFixed(1)} ${this.y(y).toFixed(1)}`).join("L")}`;
  }
}
