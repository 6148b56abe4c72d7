// A running `cardo serve`, for browser tests and benchmarks.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { environment, program } from "./cardo";

export interface Served {
  /** Such as "http://127.0.0.1:8080/". */
  readonly url: string;
  readonly pid: number;
  /** Waits for it to end. */
  stop(signal?: NodeJS.Signals): Promise<void>;
}

const running: Served[] = [];

/** Serves `file` from `folder`, by default on a free port, and throws what it said if it does not start. */
export async function serve(folder: string, file: string, port = 0): Promise<Served> {
  const child = spawn(program, ["serve", file, "--port", `${port}`], { cwd: folder, env: environment });
  const ended = once(child, "close");
  let said = "";
  child.stderr.on("data", (text) => {
    said += text;
  });
  const [line] = await Promise.race([once(child.stdout, "data"), ended]);
  const url = /http:\S+/.exec(`${line}`)?.[0];
  if (url === undefined || child.pid === undefined) throw new Error(said);
  const served: Served = {
    url,
    pid: child.pid,
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      await ended;
    },
  };
  running.push(served);
  return served;
}

export async function stopServers(): Promise<void> {
  for (const served of running.splice(0)) await served.stop();
}
