// The browser benchmarks run as the browser tests do, with more time.
import { defineConfig } from "@playwright/test";
import { build } from "../../tests/web/cardo";
import tests from "../../tests/web/playwright.config";

export default defineConfig({
  ...tests,
  testMatch: "*.bench.ts",
  outputDir: `${build}/benchmarks/web`,
  timeout: 900_000,
});
