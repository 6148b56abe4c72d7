// The page's side of the HTTP API in docs/tiles.md.
import type { Edit, Spot, Tile } from "../map";
import type { TileView } from "../view";

export type GuardedEdit = Edit & { readonly if?: Partial<Tile> };

export interface Outcome {
  readonly before: Spot & Tile;
  readonly after: Spot & Tile;
}

export class Refusal extends Error {
  constructor(
    readonly status: number,
    reason: string,
  ) {
    super(reason);
  }
}

/** Resolves once the edit is on the server's disk. */
export async function send(edit: GuardedEdit): Promise<Outcome> {
  const response = await fetch("api/tiles", { method: "PATCH", body: JSON.stringify(edit) }).catch(() => {
    throw new Error("the server does not answer");
  });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(response.status, answer.error);
  return { before: answer.before[0], after: answer.after[0] };
}

export interface Listener {
  connected(is: boolean): void;
  /** Why the server cannot read its file, or "" once it can. */
  problem(reason: string): void;
}

const RETRY_MS = 1000;

/**
 * Keeps the view equal to the server's map. The page's own edits reach it this way too, so that it sees all
 * edits in the server's order.
 */
export function follow(view: TileView, listener: Listener): void {
  let events: EventSource | undefined;
  let retry = 0;
  const connect = () => {
    events?.close();
    clearTimeout(retry);
    // A browser allows six connections to a server, so a tab that is out of sight gives up its own.
    if (document.hidden) return;
    events = new EventSource("api/events");
    events.addEventListener("open", () => listener.problem(""));
    events.addEventListener("map", ({ data }) => {
      view.load(JSON.parse(data));
      listener.connected(true);
    });
    events.addEventListener("tiles", ({ data }) => view.edit(JSON.parse(data)));
    events.addEventListener("problem", ({ data }) => listener.problem(JSON.parse(data)));
    // EventSource tries again by itself after a broken connection, but not after a refusal.
    events.addEventListener("error", () => {
      events?.close();
      listener.connected(false);
      retry = setTimeout(connect, RETRY_MS);
    });
  };
  document.addEventListener("visibilitychange", connect);
  connect();
}
