// The system's Firefox, or the one that CARDO_FIREFOX names. Playwright drives only its own build of Firefox, so
// Puppeteer drives this one, over WebDriver BiDi.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import puppeteer, { type Browser } from "puppeteer-core";

/** Beside Puppeteer's own, which switch off updates, telemetry and safe browsing. */
const offline = {
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "dom.push.connection.enabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1", // heeded with MOZ_REMOTE_SETTINGS_DEVTOOLS
};

export async function withFirefox(use: (firefox: Browser) => Promise<void>): Promise<void> {
  const executablePath =
    process.env.CARDO_FIREFOX ??
    execFileSync("sh", ["-c", "command -v firefox-esr || command -v firefox"], { encoding: "utf8" }).trim();
  // Even with no window, Firefox has WebGL only through an X server.
  const screen = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  try {
    await once(screen, "spawn");
    const [display] = await once(screen.stdout, "data");
    const firefox = await puppeteer.launch({
      browser: "firefox",
      executablePath,
      timeout: 120_000,
      env: { ...process.env, DISPLAY: `:${Number(`${display}`)}`, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
      defaultViewport: { width: 800, height: 480 },
      extraPrefsFirefox: { ...offline, "webgl.force-enabled": true },
    });
    await use(firefox).finally(() => firefox.close());
  } finally {
    screen.kill();
  }
}
