import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { cardo, root } from "./cardo";
import { test } from "./watch";

const porto = `${root}/experiments/references/porto.json`;

test("a sweep's report shows the table's figures, offline, and saves its charts", async ({ page, folder }) => {
  const base = { map: { width: 1000, height: 1000 }, lots: [], measures: ["streets"] };
  writeFileSync(`${folder}/real.yaml`, JSON.stringify({ ...base, roads: "leaf", renderers: "tables" }));
  cardo(folder, "run", "real.yaml", "--quiet");
  const vary = { roads: ["lsystem", "tensor"], "roads.block_size": [120, 60], terrain: ["flat", "river"] };
  const study = { name: "</script><b>", base, seeds: 2, vary, reference: ["out/real", porto] };
  writeFileSync(`${folder}/s.yaml`, JSON.stringify(study));
  cardo(folder, "sweep", "s.yaml", "--out", "s");
  const [head = [], ...rows] = readFileSync(`${folder}/s/results.csv`, "utf8")
    .split("\n")
    .map((line) => line.split(","));
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(`${folder}/s/report.html`).href);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(study.name);
  expect(requests).toEqual([page.url()]);

  const mean = (name: string, first: number) =>
    (Number(rows[first]?.[head.indexOf(name)]) + Number(rows[first + 1]?.[head.indexOf(name)])) / 2;
  const nearest = Math.min(...[0, 2, 4, 6, 8, 10, 12, 14].map((first) => mean("distance_porto", first)));
  await expect(page.locator("header")).toContainText(new RegExp(`porto is .*, at ${nearest.toFixed(2)}`));
  const viewBoxes = await page
    .getByLabel("Maps")
    .locator("svg svg")
    .evaluateAll((maps) => maps.map((it) => it.getAttribute("viewBox")));
  expect([viewBoxes.length, new Set(viewBoxes).size]).toEqual([9, 1]);
  await expect(page.getByLabel("Distributions").getByRole("img")).toHaveCount(10);

  const measures = page.getByLabel("Measures", { exact: true });
  const streets = measures.getByRole("img", { name: "Streets", exact: true });
  await expect(streets.locator("circle")).toHaveCount(4);
  const shown = async () => Number.parseFloat((await streets.locator("circle").nth(1).textContent()) ?? "");
  expect(Math.abs((await shown()) - mean("edges", 0))).toBeLessThanOrEqual(0.5);
  await measures.getByLabel("terrain").selectOption("river");
  expect(Math.abs((await shown()) - mean("edges", 2))).toBeLessThanOrEqual(0.5);
  await measures.getByLabel("Axis").selectOption("terrain");
  await expect(streets).toContainText("river");

  const saving = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save Circuity as SVG" }).click();
  await (await saving).saveAs(`${folder}/chart.svg`);
  const again = page.getByLabel("Grow a run again");
  await again.getByLabel("roads", { exact: true }).selectOption("tensor");
  await again.getByLabel("Seed").selectOption("2");
  await expect(again.locator("pre")).toHaveText(rows[9]?.at(-1) ?? "");
  await page.setViewportSize({ width: 360, height: 700 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(await page.locator("main").innerHTML()).not.toMatch(/NaN|undefined|Infinity/);

  await page.goto(pathToFileURL(`${folder}/chart.svg`).href);
  await expect(page.locator("svg text", { hasText: "porto" })).toBeVisible();
});

test("a report says why runs failed, even if all did", async ({ page, folder }) => {
  writeFileSync(`${folder}/s.yaml`, `{base: {roads: {use: moody, mood: throws}}, reference: "${porto}"}`);
  expect(() => cardo(folder, "sweep", "s.yaml", "--out", "s")).toThrow();
  await page.goto(pathToFileURL(`${folder}/s/report.html`).href);
  await expect(page.getByLabel("Validators")).toContainText("=not today");
  expect(await page.locator("main").innerHTML()).not.toMatch(/NaN|undefined|Infinity/);
});

test("a calibration's report has both cities and the measures that were not fitted", async ({
  page,
  folder,
}) => {
  cardo(folder, "run", "medieval", "--quiet", "--set=renderers=tables");
  const said = cardo(folder, "calibrate", "out/medieval", "--budget=10", "--out=fit");
  await page.goto(pathToFileURL(`${folder}/fit/report.html`).href);
  const [, printed] = /distance +([\d.]+)/.exec(said) ?? [];
  const [, shown] = /distance is ([\d.]+)/.exec(await page.locator("header").innerText()) ?? [];
  expect(Math.abs(Number(printed) - Number(shown))).toBeLessThan(0.006);
  await expect(page.getByLabel("Maps").locator("figure")).toHaveCount(2);
  for (const name of [/^Median block area/, /^Betweenness Gini/])
    await expect(page.getByRole("row", { name }).getByRole("cell").nth(1)).toContainText(/\d/);
});
