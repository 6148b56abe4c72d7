// Text in SVG does not wrap by itself.
import { svg } from "#web/dom";

export const fontFamily = "'Open Sans', Helvetica, Arial, sans-serif";

const ruler = document.createElement("canvas").getContext("2d");

export function widthOf(text: string, size = 11, weight = 400): number {
  if (!ruler) return 0.6 * size * text.length;
  ruler.font = `${weight} ${size}px ${fontFamily}`;
  return ruler.measureText(text).width;
}

/** Breaks after commas if it can, then at spaces, and then anywhere. The lines join to the whole text. */
export function wrapped(text: string, width: number, size = 11, weight = 400): string[] {
  const fits = (line: string) => widthOf(line.trimEnd(), size, weight) <= width;
  const pieces = [/(?<=, )/, /(?<= )/, /(?:)/u].reduce(
    (parts, gap) => parts.flatMap((part) => (fits(part) ? [part] : part.split(gap))),
    [text],
  );
  const lines: string[] = [];
  for (const piece of pieces) {
    const last = lines.at(-1);
    if (last !== undefined && fits(last + piece)) lines[lines.length - 1] = last + piece;
    else lines.push(piece);
  }
  return lines;
}

/** `y` is the first line's baseline. */
export function paragraph(
  x: number,
  y: number,
  lines: readonly string[],
  leading: number,
  attributes: Readonly<Record<string, string | number>>,
): SVGElement {
  return svg("text", attributes, ...lines.map((line, i) => svg("tspan", { x, y: y + i * leading }, line)));
}
