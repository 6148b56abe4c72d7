// The manual's screenshots are taken as the browser tests run, into the folder that CARDO_SHOTS names.
import { defineConfig } from "@playwright/test";
import { build } from "../../tests/web/cardo";
import tests from "../../tests/web/playwright.config";

export default defineConfig({ ...tests, testMatch: "*.shot.ts", outputDir: `${build}/docs`, timeout: 900_000 });
