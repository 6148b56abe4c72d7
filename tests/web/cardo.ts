// The real program, for browser tests.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const build = process.env.CARDO_BUILD ?? `${root}/build`;
export const program = `${build}/bin/cardo`;
export const environment = { ...process.env, CARDO_PLUGIN_PATH: `${build}/lib/cardo/fixtures` };

/** Runs it in `folder`, with the fixture plugins on its path, and throws if it fails. */
export function cardo(folder: string, ...args: string[]): string {
  return execFileSync(program, args, { cwd: folder, env: environment, encoding: "utf8" });
}
