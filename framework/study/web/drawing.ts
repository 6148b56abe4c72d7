// What the charts are made of. All styles are attributes, so that a saved chart looks the same anywhere.
import { button, download, html, svg } from "#web/dom";

export const ink = { text: "#2b2833", faint: "#6d6772", rule: "#e3ddcf", real: "#2f6f8f", grown: "#b4452f" };
/** For grown cities, with no blue, which is the real ones'. After Paul Tol's muted scheme. */
export const palette = [ink.grown, "#332288", "#c99a1c", "#44aa99", "#aa4499", "#117733", "#882255", "#777777"];

type Attributes = Readonly<Record<string, string | number>>;

export const clipped = (text: string, most: number): string =>
  text.length > most ? `${[...text].slice(0, most - 1).join("")}…` : text;

export function text(x: number, y: number, content: string, more: Attributes = {}): SVGElement {
  return svg("text", { x: x.toFixed(1), y: y.toFixed(1), fill: ink.faint, ...more }, content);
}

export function line(points: readonly (readonly [number, number])[], stroke: string, more: Attributes = {}) {
  const d = `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;
  return svg("path", { d, stroke, fill: "none", ...more });
}

/** A chart under its title, with a button that saves it. */
export function figure(title: string, width: number, height: number, ...content: SVGElement[]): HTMLElement {
  const drawing = svg(
    "svg",
    {
      viewBox: `0 0 ${width} ${height}`,
      width,
      height,
      role: "img",
      "aria-label": title,
      "font-family": "'Open Sans', Helvetica, Arial, sans-serif",
      "font-size": 11,
    },
    svg("title", {}, title),
    svg("rect", { width, height, fill: "#fff" }),
    text(0, 14, clipped(title, width / 7.4), { fill: ink.text, "font-size": 13, "font-weight": 600 }),
    ...content,
  );
  const save = () => {
    // XML cannot hold control characters.
    const xml = new XMLSerializer().serializeToString(drawing).replace(/\p{Cc}/gu, " ");
    download(`${title.replace(/[^\p{L}\p{N}.]+/gu, "_")}.svg`, new Blob([xml], { type: "image/svg+xml" }));
  };
  return html("figure", {}, drawing, button({ "aria-label": `Save ${title} as SVG` }, save, "SVG"));
}

export interface Scale {
  (value: number): number;
  readonly ticks: readonly (readonly [value: number, label: string])[];
}

/** From `start` to `end` in the drawing, over round numbers that hold all the values. */
export function scale(values: readonly number[], start: number, end: number): Scale {
  const least = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
  const most = values.reduce((a, b) => Math.max(a, b), least);
  const rough = (most - least || Math.abs(most) || 1) / 4;
  const decade = 10 ** Math.floor(Math.log10(rough));
  const step = decade * ([1, 2, 5].find((factor) => factor * decade >= rough) ?? 10);
  const first = Math.floor(least / step + 1e-9);
  const count = Math.max(1, Math.ceil(most / step - 1e-9) - first);
  const format = new Intl.NumberFormat("en", {
    notation: step >= 5000 ? "compact" : "standard",
    maximumSignificantDigits: 7,
  });
  const ticks = Array.from({ length: count + 1 }, (_, i) => (first + i) * step);
  return Object.assign((value: number) => start + ((end - start) * (value / step - first)) / count, {
    ticks: ticks.map((value) => [value, format.format(value || 0)] as const),
  });
}

/** Upright rules from `top` to `bottom`, with their numbers below. */
export function rulesAcross(x: Scale, top: number, bottom: number): SVGElement[] {
  return x.ticks.flatMap(([value, label]) => [
    line(
      [
        [x(value), top],
        [x(value), bottom],
      ],
      ink.rule,
    ),
    text(x(value), bottom + 14, label, { "text-anchor": "middle" }),
  ]);
}

/** Level rules from `left` to `right`, with their numbers before them. */
export function rulesUp(y: Scale, left: number, right: number): SVGElement[] {
  return y.ticks.flatMap(([value, label]) => [
    line(
      [
        [left, y(value)],
        [right, y(value)],
      ],
      ink.rule,
    ),
    text(left - 6, y(value) + 4, label, { "text-anchor": "end" }),
  ]);
}
