// What the plan's colours mean, and its scale.

import { html } from "#web/dom";
import { css, quantity, roundBelow, words } from "#web/format";
import type { City, Colour } from "../city";
import { contourInterval } from "../plan/contours";
import { casing, densityRamp, lotGround, palette, roof, surface } from "../plan/palette";
import type { Store } from "../store";
import type { Layers } from "../view";
import { icon } from "./icons";
import { drawer } from "./widgets";

type Entry = readonly [label: string, shape: "area" | "road" | "line" | "dot", fill: Colour, edge?: Colour];

function roadEntries({ roadClasses, edges }: City, { zoning }: Layers): Entry[] {
  const used = new Set(edges.roadClass);
  const entries = roadClasses
    .filter((_, id) => used.has(id))
    .map((kind): Entry => [words(kind.name), "road", surface(kind, zoning), casing(kind, zoning)]);
  if (edges.bridge.includes(1)) entries.push(["Bridge", "road", palette.white, palette.parapet]);
  if (edges.level.some((level) => level < 0)) entries.push(["Tunnel", "line", palette.tunnel]);
  return entries;
}

function landEntries(city: City, layers: Layers): Entry[] {
  const used = new Set([...new Set(city.lots.zone), ...new Set(city.blocks.zone)]);
  const entries = city.zones
    .filter((zone, id) => used.has(id) && (layers.zoning || (layers.lots && zone.form === "open")))
    .map((zone): Entry => [words(zone.name), "area", lotGround(zone, layers.zoning)]);
  const interval = contourInterval(city.ground);
  if (layers.water && city.water.shape.count > 0) entries.push(["Water", "area", palette.water]);
  if (layers.relief && interval > 0)
    entries.push([`${quantity(interval, "m")} contours`, "line", palette.contour]);
  return entries;
}

function groups(city: City, layers: Layers): [string, Entry[]][] {
  const heights = city.heightClasses.map(({ label, colour }): Entry => [label, "area", roof(colour, false)]);
  const densities = densityRamp.map(
    (colour, i): Entry => [`${(100 * i) / (densityRamp.length - 1)}% of the peak`, "area", colour],
  );
  const junctions = palette.junctions.map(({ label, colour }): Entry => [label, "dot", colour]);
  const faulty = city.checks.some((check) => check.faults.some((fault) => fault.place));
  return [
    ["Height", layers.buildings && !layers.zoning && city.buildings.count > 0 ? heights.reverse() : []],
    ["Roads", layers.roads ? roadEntries(city, layers) : []],
    ["Land", landEntries(city, layers)],
    ["Density", layers.density ? densities.slice(1).reverse() : []],
    ["Junctions", layers.junctions ? junctions : []],
    ["Checks", faulty ? [["Failure", "dot", palette.fault]] : []],
  ];
}

function row([label, shape, fill, edge = fill]: Entry): HTMLElement {
  const style = `--fill: ${css(fill)}; --edge: ${css(edge)}`;
  return html("li", {}, html("i", { class: shape, style }), label);
}

export function legend(store: Store, open: boolean): HTMLElement {
  const body = html("div", { class: "entries" });
  const card = drawer("legend", "Legend", open, body);
  store.watch(["city", "layers"], ({ city, layers }) => {
    const shown = groups(city, layers).filter(([, entries]) => entries.length > 0);
    body.replaceChildren(
      ...shown.map(([title, entries]) =>
        html("div", {}, html("h2", {}, title), html("ul", {}, ...entries.map(row))),
      ),
    );
  });
  return card;
}

export function scaleBar(store: Store): HTMLElement {
  const longest = 120; // px
  const bar = html("i");
  const length = html("span");
  store.watch(["camera"], ({ camera }) => {
    const metres = roundBelow(longest * camera.pixel);
    bar.style.width = `${metres / camera.pixel}px`;
    length.textContent = quantity(metres, "m");
  });
  return html("div", { class: "scale", title: "North is up" }, icon("north"), bar, length);
}
