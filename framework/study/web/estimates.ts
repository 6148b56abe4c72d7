// Charts of means with their intervals, and the real cities marked on them.
import { svg } from "#web/dom";
import { number } from "#web/format";
import type { Estimate } from "./data";
import { clipped, figure, ink, line, palette, rulesAcross, rulesUp, scale, text } from "./drawing";

export interface Chart {
  readonly title: string;
  /** Of the axis of the places. */
  readonly across: string;
  readonly places: readonly string[];
  /** Each has an estimate for each place. */
  readonly groups: readonly { readonly name: string; readonly estimates: readonly (Estimate | undefined)[] }[];
  readonly marks: readonly { readonly name: string; readonly value: number }[];
  readonly fromZero?: boolean;
  readonly width?: number;
}

type Place = (place: number, group: number, value: number) => readonly [number, number];

const realLine = { "stroke-dasharray": "4 3", "stroke-opacity": 0.75 };

function extent({ groups, marks, fromZero }: Chart): number[] {
  const ends = groups.flatMap(({ estimates }) =>
    estimates.flatMap((it) => (it && it[0] !== null ? [it[0] - (it[1] ?? 0), it[0] + (it[1] ?? 0)] : [])),
  );
  return [...ends, ...marks.map(({ value }) => value), ...(fromZero ? [0] : [])];
}

function dots({ groups }: Chart, at: Place, joined: boolean): SVGElement[] {
  return groups.flatMap(({ estimates }, group) => {
    const colour = palette[group % palette.length] ?? ink.grown;
    const known = estimates.flatMap((it, place) =>
      it && it[0] !== null ? [{ place, mean: it[0], margin: it[1] ?? 0 }] : [],
    );
    const curve = known.map(({ place, mean }) => at(place, group, mean));
    return [
      ...(joined && curve.length > 1 ? [line(curve, colour, { "stroke-opacity": 0.55 })] : []),
      ...known.flatMap(({ place, mean, margin }) => {
        const [cx, cy] = at(place, group, mean);
        const tip = svg("title", {}, `${number(mean)} ± ${number(margin)}`);
        return [
          line([at(place, group, mean - margin), at(place, group, mean + margin)], colour, {
            "stroke-width": 1.5,
          }),
          svg("circle", { cx, cy, r: known.length > 40 ? 1.5 : 3.2, fill: colour }, tip),
        ];
      }),
    ];
  });
}

/** Moves labels apart, keeping their order, until each has `room`. */
function spaced(wanted: readonly number[], room: number, low: number, high: number): number[] {
  const order = [...wanted.keys()].sort((a, b) => (wanted[a] ?? 0) - (wanted[b] ?? 0));
  const places = [...wanted];
  let limit = low - room;
  for (const i of order) limit = places[i] = Math.max(places[i] ?? 0, limit + room);
  limit = high + room;
  for (const i of order.reverse()) limit = places[i] = Math.min(places[i] ?? 0, limit - room);
  return places;
}

function key({ groups }: Chart, top: number, width: number): { parts: SVGElement[]; height: number } {
  if (groups.length < 2) return { parts: [], height: 0 };
  let [x, y] = [0, top + 12];
  const parts = groups.map(({ name }, i) => {
    const label = `● ${clipped(name, 40)}`;
    if (x > 0 && x + 6 * label.length > width) [x, y] = [0, y + 15];
    x += 6 * label.length + 10;
    return text(x - 6 * label.length - 10, y, label, { fill: palette[i % palette.length] ?? ink.grown });
  });
  return { parts, height: y - top + 6 };
}

/** A row for each place. */
export function dotChart(chart: Chart): HTMLElement {
  const { places, groups, marks, width = 330 } = chart;
  const labels = places.map((place) => clipped(place, width / 14));
  const left = 14 + 6 * Math.max(...labels.map((label) => label.length));
  const slanted = marks.length > 2;
  const top = 28 + (marks.length === 0 ? 0 : slanted ? 58 : 14);
  const row = 14 + 6 * groups.length;
  const bottom = top + row * places.length;
  const right = width - (slanted ? 44 : 22);
  const x = scale(extent(chart), left, right);
  const y = (place: number, group = (groups.length - 1) / 2) => top + row * place + 10 + 6 * group;
  const tags = spaced(
    marks.map(({ value }) => x(value)),
    slanted ? 12 : 84,
    left,
    right - (slanted ? 0 : 16),
  );
  const legend = key(chart, bottom + 20, width);
  return figure(
    chart.title,
    width,
    bottom + 22 + legend.height,
    ...rulesAcross(x, top, bottom),
    ...labels.map((label, i) => text(left - 8, y(i) + 4, label, { "text-anchor": "end", fill: ink.text })),
    ...marks.flatMap(({ name, value }, i) => {
      const tag = tags[i] ?? 0;
      const turn: Record<string, string> = slanted
        ? { transform: `rotate(-58 ${tag} ${top - 9})` }
        : { "text-anchor": "middle" };
      return [
        line(
          [
            [tag, top - 6],
            [x(value), top],
            [x(value), bottom],
          ],
          ink.real,
          realLine,
        ),
        text(tag, top - 9, clipped(name, 13), { fill: ink.real, "font-size": slanted ? 9 : 11, ...turn }),
      ];
    }),
    ...dots(chart, (place, group, value) => [x(value), y(place, group)], false),
    ...legend.parts,
  );
}

/** For places that are numbers, in rising order. */
export function lineChart(chart: Chart): HTMLElement {
  const { marks, width = 330 } = chart;
  const places = chart.places.map(Number);
  const [left, right, top, bottom] = [44, width - (marks.length > 0 ? 84 : 16), 32, 172];
  const x = scale(places, left, right);
  const y = scale(extent(chart), bottom, top);
  const tags = spaced(
    marks.map(({ value }) => y(value)),
    11,
    top,
    bottom,
  );
  const legend = key(chart, bottom + 34, width);
  return figure(
    chart.title,
    width,
    bottom + 36 + legend.height,
    ...rulesUp(y, left, right),
    ...rulesAcross(x, bottom, bottom + 3),
    text((left + right) / 2, bottom + 32, chart.across, { "text-anchor": "middle" }),
    ...marks.flatMap(({ name, value }, i) => [
      line(
        [
          [left, y(value)],
          [right, y(value)],
          [right + 7, tags[i] ?? 0],
        ],
        ink.real,
        realLine,
      ),
      text(right + 9, (tags[i] ?? 0) + 3, clipped(name, 14), { fill: ink.real, "font-size": 10 }),
    ]),
    ...dots(chart, (place, _, value) => [x(places[place] ?? 0), y(value)], true),
    ...legend.parts,
  );
}
