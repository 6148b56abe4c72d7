import { expect, type Page } from "@playwright/test";
import { build } from "./cardo";
import { grow, linked, look, map, type Rgb, settled, slide, visit } from "./viewer";
import { drag, drawCallsOf, frames, test } from "./watch";

let city = "";
test.use({ viewport: { width: 900, height: 480 } });
test.beforeAll(() => {
  const ground = ["map={width: 1200, height: 1200}", "terrain=[hills, river]", "density=centres"];
  city = grow(`${build}/tests/web/scene_city`, "river_city", ...ground, "lots=parcels", "buildings=massing");
});

const still = (more = "") => `${city}#view=3d&speed=0&pixel=1.2${more}`;
const show = (page: Page, view: string) => page.getByRole("button", { name: view, exact: true }).click();

test("switches views at the same moment of growth", async ({ page }) => {
  await visit(page, `${city}#speed=0&growth=0.6`);
  const plan = await look(page);
  await show(page, "3D");
  const rising = await look(page);
  expect(rising.changeFrom(plan)).toBeGreaterThan(0.5);
  await slide(page, "Growth", 0);
  const bare = await look(page);
  await slide(page, "Growth", 1);
  expect(rising.changeFrom(bare)).toBeGreaterThan(0.02);
  expect((await look(page)).changeFrom(bare)).toBeGreaterThan(rising.changeFrom(bare));
  await slide(page, "Growth", 0.6);
  await show(page, "Plan");
  expect((await look(page)).changeFrom(plan)).toBe(0);
});

test("moves the sun, and lights the city at night", async ({ page }) => {
  const isDark = (colour: Rgb) => Math.max(...colour) < 80;
  const isLamplight = ([red, green, blue]: Rgb) => red > 170 && green > 130 && blue < red - 25;
  await visit(page, still("&hour=9"));
  const morning = await look(page);
  await slide(page, "Time of day", 15);
  expect((await look(page)).changeFrom(morning)).toBeGreaterThan(0.1);
  await slide(page, "Time of day", 22);
  const night = await look(page);
  expect(morning.share(isDark)).toBeLessThan(0.2);
  expect(night.share(isDark)).toBeGreaterThan(0.5);
  await slide(page, "Growth", 0);
  expect((await look(page)).share(isLamplight)).toBe(0);
  expect(night.share(isLamplight)).toBeGreaterThan(0.002);
});

test("moves the cars unless the speed is 0, when it draws nothing", async ({ page }) => {
  await visit(page, still("&layers=roads"));
  const before = await look(page);
  expect(await drawCallsOf(page, () => frames(page, 30))).toBe(0);
  await slide(page, "Speed", 4);
  await slide(page, "Speed", 0);
  const change = (await look(page)).changeFrom(before);
  expect(change).toBeGreaterThan(0);
  expect(change).toBeLessThan(0.2);
});

test("shows and hides each layer", async ({ page }) => {
  await visit(page, still());
  await page.getByLabel("Layers").click();
  let before = await look(page);
  for (const layer of ["Buildings", "Junctions", "Zoning", "Density", "Lots", "Roads", "Water", "Relief"]) {
    await page.getByRole("checkbox", { name: layer }).click();
    const after = await look(page);
    expect(after.changeFrom(before), layer).toBeGreaterThan(0.0005);
    before = after;
  }
});

test("orbits, zooms and picks", async ({ page }) => {
  await visit(page, still("&bearing=0&tilt=50"));
  const before = await look(page);
  const turned = await linked(page, () => drag(page, { x: 600, y: 240 }, 60, 0));
  expect(Math.abs(turned.bearing ?? 0)).toBeGreaterThan(10);
  expect((await look(page)).changeFrom(before)).toBeGreaterThan(0.3);
  await expect(page.getByLabel("Selection")).toBeHidden();
  expect((await linked(page, () => map(page).press("+"))).pixel).toBeLessThan(turned.pixel ?? 0);

  await visit(page, `${city}#speed=0&pixel=0.5&extrusion=0&layers=buildings`);
  for (let step = 0; await page.getByLabel("Selection").isHidden(); step++) {
    expect(step).toBeLessThan(100);
    for (const key of ["Shift+ArrowRight", "Shift+ArrowUp", "Enter"]) await map(page).press(key);
  }
  const picked = await page.getByLabel("Selection").getByRole("heading").textContent();
  await map(page).press("Escape");
  await linked(page, () => map(page).press("+"));
  await visit(page, `${page.url()}&view=3d&tilt=0`);
  await map(page).click();
  await expect(page.getByLabel("Selection").getByRole("heading")).toHaveText(picked ?? "");
});

test("takes under 100 draw calls a frame, for a town and for a large city", async ({ page, folder }) => {
  const large = grow(folder, "river_city", "map={width: 6000, height: 6000}", "density=uniform");
  for (const address of [city, large]) {
    await visit(page, `${address}#view=3d&speed=0&pixel=1&hour=21&growth=0.8`);
    // A change of growth redraws the shadows too, so this is the dearest kind of frame.
    const most = page.evaluate(async () => {
      let most = 0;
      for (let quiet = 0, before = drawCalls; most === 0 || quiet < 10; before = drawCalls) {
        await new Promise(requestAnimationFrame);
        most = Math.max(most, drawCalls - before);
        quiet = drawCalls === before ? quiet + 1 : 0;
      }
      return most;
    });
    await slide(page, "Growth", 0.9);
    console.log(`${await most} draw calls`);
    expect(await most).toBeLessThan(100);
  }
});

test("without WebGL, says why and keeps the plan", async ({ playwright, launchOptions }) => {
  const browser = await playwright.chromium.launch({ ...launchOptions, args: ["--disable-3d-apis"] });
  const page = await browser.newPage();
  await visit(page, city);
  const plan = await look(page);
  await show(page, "3D");
  await expect(page.getByRole("alert")).toContainText("3D needs WebGL 2");
  await settled(page);
  expect((await look(page)).changeFrom(plan)).toBe(0);
  await browser.close();
});
