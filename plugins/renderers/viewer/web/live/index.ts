// The controls that `cardo serve` adds to the page.
import type { App } from "../app";

/** Called once. On a page that `cardo serve` did not send, it does nothing and makes no request. */
export function startLive(_app: App): void {}
