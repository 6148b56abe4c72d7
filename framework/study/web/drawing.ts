// What the charts are made of. All styles are attributes, so that a saved chart looks the same anywhere.
import { button, download, html, svg } from "#web/dom";
import { credits } from "./data";
import { fileNameOf } from "./names";
import { fontFamily, paragraph, wrapped } from "./wrapping";

export const ink = { text: "#2b2833", faint: "#6d6772", rule: "#e3ddcf", real: "#2f6f8f", grown: "#b4452f" };
/** For grown cities, with no blue, which is the real ones'. After Paul Tol's muted scheme. */
export const palette = [ink.grown, "#332288", "#c99a1c", "#44aa99", "#aa4499", "#117733", "#882255", "#777777"];

type Attributes = Readonly<Record<string, string | number>>;

/** Cut in the middle, since names that begin alike often differ at the end. */
export function clipped(text: string, most: number): string {
  const letters = [...text];
  return letters.length > most ? [...letters.slice(0, most - 5), "…", ...letters.slice(-4)].join("") : text;
}

export function text(x: number, y: number, content: string, more: Attributes = {}): SVGElement {
  return svg("text", { x: x.toFixed(1), y: y.toFixed(1), fill: ink.faint, ...more }, content);
}

export function line(points: readonly (readonly [number, number])[], stroke: string, more: Attributes = {}) {
  const d = `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;
  return svg("path", { d, stroke, fill: "none", ...more });
}

export interface Caption {
  readonly title: string;
  /** Small print under the title, such as the values that are held. */
  readonly note?: string;
  /** What tells its file from those of the other charts, if the title does not. */
  readonly file?: string;
  /** The least height of the title, in lines, so that a row of charts lines up. */
  readonly titleLines?: number;
}

/** It leaves room for the button. */
export const titleLines = (title: string, width: number): string[] => wrapped(title, width - 40, 13, 600);

/** A chart's file stands alone, so it carries the credits that the page has at its foot. */
function save(drawing: SVGSVGElement, name: string): void {
  const copy = document.importNode(drawing, true);
  const { width, height } = drawing.viewBox.baseVal;
  const lines = credits.flatMap((credit) => wrapped(credit, width, 9));
  if (lines.length > 0) {
    copy.append(paragraph(0, height + 12, lines, 11, { fill: ink.faint, "font-size": 9 }));
    copy.setAttribute("height", `${height + 5 + 11 * lines.length}`);
    copy.setAttribute("viewBox", `0 0 ${width} ${copy.getAttribute("height")}`);
  }
  // XML cannot hold control characters.
  const xml = new XMLSerializer().serializeToString(copy).replace(/\p{Cc}/gu, " ");
  download(fileNameOf(name), new Blob([xml], { type: "image/svg+xml" }));
}

/** A chart under its caption, with a button that saves it. `height` and the content allow for a title of one line. */
export function figure(caption: Caption, width: number, height: number, ...content: SVGElement[]): HTMLElement {
  const { title, note, file = title } = caption;
  const lines = titleLines(title, width);
  const below = 16 * (Math.max(lines.length, caption.titleLines ?? 1) - 1);
  const notes = note ? wrapped(note, width, 10) : [];
  const shift = below + 13 * notes.length;
  const drawing = svg(
    "svg",
    {
      viewBox: `0 0 ${width} ${height + shift}`,
      width,
      height: height + shift,
      role: "img",
      "aria-label": title,
      "font-family": fontFamily,
      "font-size": 11,
    },
    svg("title", {}, title),
    svg("rect", { width: "100%", height: "100%", fill: "#fff" }),
    paragraph(0, 14, lines, 16, { fill: ink.text, "font-size": 13, "font-weight": 600 }),
    notes.length > 0 && paragraph(0, 28 + below, notes, 13, { fill: ink.faint, "font-size": 10 }),
    svg("g", { transform: `translate(0 ${shift})` }, ...content),
  );
  return html(
    "figure",
    {},
    drawing,
    button({ "aria-label": `Save ${title} as SVG` }, () => save(drawing, file), "SVG"),
  );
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
