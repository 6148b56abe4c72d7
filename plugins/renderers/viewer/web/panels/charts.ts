// Four charts. The pinned city, if there is one, is drawn behind the current one in its own colour.

import { html, svg } from "#web/dom";
import { css, number, quantity } from "#web/format";
import type { City, Series } from "../city";
import { roof } from "../plan/palette";
import { progressOf } from "../progress";
import { at } from "../shapes";
import type { Store } from "../store";
import { figure } from "./figure";
import { categories, chartWidth, linear, logarithmic, Plot, text } from "./plot";

interface Subject {
  readonly city: City;
  readonly role: "pinned" | "current";
}

/** A drawing and a remark on the current city, or the reason why there is none. */
type Chart = { readonly drawing: SVGElement; readonly remark: string } | string;

const seriesOf = (city: City, name: string): Series | undefined =>
  city.series.find((series) => series.name === name && series.y.some((value) => value > 0));

function heights(city: City, subjects: Subject[], growth: number): Chart {
  const labels = city.heightClasses.map(({ from }, i, all) =>
    all[i + 1] ? `${from}–${all[i + 1]?.from}` : `${from}+`,
  );
  const most = Math.max(...subjects.flatMap((it) => progressOf(it.city).byHeight.map((tally) => tally.at(1))));
  const plot = new Plot(categories("height (m)", labels), linear("buildings", most));
  const width = (0.76 * (plot.x(1) - plot.x(0))) / subjects.length;
  subjects.forEach(({ city: shown, role }, place) => {
    progressOf(shown).byHeight.forEach((tally, i) => {
      const count = Math.round(tally.at(growth));
      const [x, y] = [plot.x(i) + (place - subjects.length / 2) * width, plot.y(count)];
      const fill = subjects.length > 1 ? "currentColor" : css(roof(shown.heightClasses[i]?.colour ?? 0, false));
      const bar = svg("rect", { x: x + 1, y, width: width - 2, height: plot.y(0) - y, rx: 1.5, fill });
      const value = role === "current" && text(x + width / 2, y - 4, "middle", number(count));
      plot.element.append(svg("g", { class: `${role} bar` }, bar, value));
    });
  });
  return {
    drawing: plot.element,
    remark: `${number(Math.round(progressOf(city).buildings.at(growth)))} in all`,
  };
}

function roadLength(city: City, subjects: Subject[], growth: number): Chart {
  const most = Math.max(...subjects.map((it) => progressOf(it.city).roads.at(1)));
  const plot = new Plot(linear("growth (%)", 100), linear("length (km)", most / 1000));
  for (const { city: shown, role } of subjects) {
    const { roads } = progressOf(shown);
    const point = (moment: number) => [100 * moment, roads.at(moment) / 1000] as const;
    const upTo = (end: number) => plot.through(Array.from({ length: 101 }, (_, i) => point((end * i) / 100)));
    const [cx, cy] = [plot.x(point(growth)[0]), plot.y(point(growth)[1])];
    plot.element.append(
      svg(
        "g",
        { class: role },
        svg("path", { class: "line ahead", d: upTo(1) }),
        svg("path", { class: "under", d: `${upTo(growth)}V${plot.y(0)}z` }),
        svg("path", { class: "line", d: upTo(growth) }),
        svg("circle", { class: "dot", cx, cy, r: 4 }),
      ),
    );
  }
  return { drawing: plot.element, remark: `${quantity(progressOf(city).roads.at(growth), "m")} in all` };
}

/** The ends of Clark's fit, which is straight on a logarithmic axis. */
function clarkFit(city: City, { x }: Series): (readonly [number, number])[] {
  const [rho0, b] = [figure(city, "clark_rho0").value, figure(city, "clark_b").value];
  if (rho0 === null || b === null) return [];
  return [at(x, 0), at(x, x.length - 1)].map((r) => [r, rho0 * Math.exp(-b * r)]);
}

function densityProfile(city: City, subjects: Subject[]): Chart {
  if (!seriesOf(city, "density_profile")) return "This needs residents, and the measure clark.";
  const profiles = subjects.flatMap(({ city: shown, role }) => {
    const rings = seriesOf(shown, "density_profile");
    return rings ? [{ role, rings, fit: clarkFit(shown, rings) }] : [];
  });
  const values = profiles.flatMap(({ rings, fit }) => [...rings.y, ...fit.map(([, y]) => y)]);
  const plot = new Plot(
    linear("distance from the main centre (km)", Math.max(...profiles.flatMap(({ rings }) => rings.x))),
    logarithmic("residents per km² (log scale)", values),
  );
  for (const { role, rings, fit } of profiles) {
    const dots = rings.x.map((r, i) =>
      svg("circle", { class: "dot", cx: plot.x(r), cy: plot.y(at(rings.y, i)), r: 3 }),
    );
    const line = fit.length > 0 && svg("path", { class: "line fit", d: plot.through(fit) });
    plot.element.append(svg("g", { class: role }, line, ...dots));
  }
  const r2 = figure(city, "clark_r2").value;
  return { drawing: plot.element, remark: r2 === null ? "no fit" : `Clark's fit, R² = ${r2.toFixed(2)}` };
}

const roseRadius = 76;

/** A petal's area, not its length, follows its share, which is `full` at the rim. */
function petal(bearing: number, width: number, share: number, full: number): SVGElement {
  const r = roseRadius * Math.sqrt(share / full);
  const corner = (degrees: number) =>
    `${r * Math.sin((degrees * Math.PI) / 180)} ${-r * Math.cos((degrees * Math.PI) / 180)}`;
  const d = `M0 0L${corner(bearing - width / 2)}A${r} ${r} 0 0 1 ${corner(bearing + width / 2)}z`;
  return svg("path", { class: "petal", d }, svg("title", {}, `${bearing}°: ${quantity(100 * share, "%")}`));
}

function bearings(city: City, subjects: Subject[]): Chart {
  if (!seriesOf(city, "bearings")) return "This needs roads, and the measure streets.";
  const roses = subjects.map(({ city: shown, role }) => {
    const { x = [], y = [] } = seriesOf(shown, "bearings") ?? {};
    const total = y.reduce((sum, count) => sum + count, 0);
    return { role, x, shares: y.map((count) => count / total) };
  });
  const full = Math.ceil(25 * Math.max(...roses.flatMap((rose) => rose.shares))) / 25;
  const [r, reach] = [roseRadius, roseRadius + 18];
  const drawing = svg(
    "svg",
    { viewBox: `${-chartWidth / 2} ${-reach} ${chartWidth} ${2 * reach}` },
    svg("path", { class: "rule", d: `M${-r} 0H${r}M0 ${-r}V${r}` }),
    svg("circle", { class: "rule", r: r / 2 }),
    svg("circle", { class: "axis", r }),
    ...roses.map(({ role, x, shares }) =>
      svg("g", { class: role }, ...shares.map((share, i) => petal(at(x, i), 360 / x.length, share, full))),
    ),
    text(0, -r - 6, "middle", "N"),
    text(r + 6, 4, "start", "E"),
    text(0, r + 14, "middle", "S"),
    text(-r - 6, 4, "end", "W"),
    text(-chartWidth / 2, 12 - reach, "start", "share of streets per 10°"),
    text(chartWidth / 2, r, "end", `rim ${quantity(100 * full, "%")}`),
    text(chartWidth / 2, r + 14, "end", `inner ring ${quantity(25 * full, "%")}`),
  );
  const order = figure(city, "orientation_order").value;
  return { drawing, remark: order === null ? "" : `order ${order.toFixed(2)}` };
}

const charts = [
  { title: "Buildings by height", draw: heights, moves: true },
  { title: "Road length", draw: roadLength, moves: true },
  { title: "Density profile", draw: densityProfile, moves: false },
  { title: "Street bearings", draw: bearings, moves: false },
];

export function chartsPanel(store: Store): HTMLElement[] {
  const key = html(
    "p",
    { class: "keys" },
    html("span", { class: "key pinned" }, "Pinned"),
    html("span", { class: "key current" }, "Current"),
  );
  store.watch(["pinned"], ({ pinned }) => {
    key.hidden = !pinned;
  });
  const figures = charts.map(({ title, draw, moves }) => {
    const frame = html("figure", { class: "chart", "aria-label": title });
    store.watch(moves ? ["city", "pinned", "growth"] : ["city", "pinned"], ({ city, pinned, growth }) => {
      const subjects: Subject[] = [{ city, role: "current" }];
      if (pinned) subjects.unshift({ city: pinned, role: "pinned" });
      const chart = draw(city, subjects, growth);
      const drawn = typeof chart !== "string";
      frame.replaceChildren(
        html("figcaption", {}, html("h3", {}, title), drawn && html("span", {}, chart.remark)),
        drawn ? chart.drawing : html("p", { class: "hint" }, chart),
      );
    });
    return frame;
  });
  return [key, ...figures];
}
