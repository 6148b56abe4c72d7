// Each page in Firefox: it opens, draws, and logs no error.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { test as base, expect } from "@playwright/test";
import type { Browser, Page } from "puppeteer-core";
import { build, cardo } from "./cardo";
import { withFirefox } from "./firefox";
import { serve, stopServers } from "./served";
import { saved, serveMeadow } from "./tiles";

const folder = `${build}/tests/web/firefox_city`;
const town = { map: { width: 700, height: 700 }, terrain: "river" };

const test = base.extend<{ tab: Page; logged: string[] }, { firefox: Browser }>({
  firefox: [({ playwright: _ }, use) => withFirefox(use), { scope: "worker" }],
  logged: ({ firefox: _ }, use) => use([]),
  tab: async ({ firefox, logged }, use) => {
    const tab = await firefox.newPage();
    tab.setDefaultTimeout(120_000);
    tab.on("pageerror", (error) => logged.push(`${error}`));
    tab.on("console", (message) => message.type() === "error" && logged.push(message.text()));
    await use(tab);
    await tab.close();
    await stopServers();
    expect(logged).toEqual([]);
  },
});

test.beforeAll(() => {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/town.yaml`, JSON.stringify(town));
  cardo(folder, "run", "town.yaml", "--quiet", "--out=run", "--set=renderers=[viewer, tiles, tables]");
});

const onDisk = (file: string) => pathToFileURL(`${folder}/${file}`).href;

/** How many colours an element shows on the screen, without the controls over it. A blank one has one. */
async function colours(tab: Page, selector: string): Promise<number> {
  const element = await tab.waitForSelector(selector, { visible: true });
  await tab.addStyleTag({
    content: `body * { visibility: hidden !important } ${selector}, ${selector} * { visibility: visible !important }`,
  });
  const png = await element?.screenshot({ encoding: "base64" });
  return tab.evaluate(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))]));
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen?.drawImage(image, 0, 0);
    return new Set(new Uint32Array(pen?.getImageData(0, 0, image.width, image.height).data.buffer ?? [])).size;
  }, png ?? "");
}

const drawnCity = '.pane.city canvas[aria-busy="false"]';

test("an error in a page is heard", async ({ tab, logged }) => {
  await tab.goto("data:text/html,<script>console.error('said'); throw new Error('thrown')</script>");
  await expect.poll(() => logged).toEqual(["said", expect.stringContaining("thrown")]);
  logged.length = 0;
  expect(await colours(tab, "html")).toBe(1);
});

test("the viewer's plan", async ({ tab }) => {
  await tab.goto(onDisk("run/city.html"));
  expect(await colours(tab, drawnCity)).toBeGreaterThan(100);
});

test("the viewer in 3D", async ({ tab }) => {
  await tab.goto(`${onDisk("run/city.html")}#view=3d&speed=0`);
  await tab.waitForSelector(drawnCity);
  expect(await tab.$eval(drawnCity, (canvas) => canvas.ariaLabel)).toContain("3D");
  expect(await colours(tab, drawnCity)).toBeGreaterThan(1000);
});

test("the live controls", async ({ tab }) => {
  await tab.goto((await serve(folder, "town.yaml")).url);
  await tab.waitForSelector(".live [role=status] code");
  expect(await colours(tab, drawnCity)).toBeGreaterThan(100);
});

test("a tile map", async ({ tab }) => {
  await tab.goto(onDisk("run/tiles.html"));
  expect(await colours(tab, "#view")).toBeGreaterThan(100);
});

test("the tile editor", async ({ tab }) => {
  await tab.goto((await serveMeadow(folder)).url);
  await tab.waitForSelector("#status.live");
  await tab.click("#view", { offset: { x: 380, y: 200 } });
  await tab.click("button::-p-text(Dirt)");
  await expect.poll(() => saved(folder)).toEqual([{ x: 3, y: 2, terrain: "dirt" }]);
  expect(await colours(tab, "#view")).toBeGreaterThan(100);
});

const reports = {
  study: ["sweep", "study.yaml"],
  calibration: ["calibrate", "run", "--budget=10"],
};
for (const [name, command] of Object.entries(reports)) {
  test(`a ${name}'s report`, async ({ tab }) => {
    const study = { base: town, seeds: 2, vary: { "roads.block_size": [60, 120] }, reference: "run" };
    writeFileSync(`${folder}/study.yaml`, JSON.stringify(study));
    cardo(folder, ...command, `--out=${name}`);
    await tab.goto(onDisk(`${name}/report.html`));
    expect(await colours(tab, '[aria-label="Maps"] figure svg')).toBeGreaterThan(20);
  });
}
