import { pathToFileURL } from "node:url";
import { cardo, environment } from "../../tests/web/cardo";
import { test } from "../../tests/web/watch";

test.use({ viewport: { width: 1200, height: 1000 } });
environment.CARDO_PLUGIN_PATH = ""; // without the tests' own plugins

test("a sweep's report", async ({ page, folder }) => {
  cardo(folder, "sweep", "all_rules");
  await page.goto(pathToFileURL(`${folder}/out/all_rules/report.html`).href);
  await page.getByLabel("Maps").screenshot({ path: `${process.env.CARDO_SHOTS}/report.jpg`, quality: 80 });
});
