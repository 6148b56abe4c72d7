// Browser tests run in the system's Chromium, or in the one that CARDO_CHROMIUM names.
import { execFileSync } from "node:child_process";
import { defineConfig } from "@playwright/test";
import { build } from "./cardo";

const chromium =
  process.env.CARDO_CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();

export default defineConfig({
  outputDir: `${build}/tests/web`,
  reporter: "list",
  workers: 1,
  forbidOnly: true,
  // WebGL is drawn by the processor here, beside other tests.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: {
    launchOptions: {
      executablePath: chromium,
      args: ["--disable-gpu", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
    },
  },
});
