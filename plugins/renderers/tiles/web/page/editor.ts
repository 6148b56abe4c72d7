// This page's edits, sent one at a time, with undo and redo.
import { differences, type Field, type Tile } from "../map";
import { type GuardedEdit, type Outcome, Refusal, send } from "./server";

const CONFLICT = 409;

/** Puts back only what the edit changed, and only if nobody has changed that since. */
function reversal({ before, after }: Outcome): GuardedEdit {
  const changed = differences(before, after);
  const fields: Field[] =
    changed.includes("level") || changed.includes("building") ? [...changed, "building", "level"] : changed;
  const only = (tile: Tile) => Object.fromEntries(fields.map((field) => [field, tile[field]]));
  return { x: before.x, y: before.y, ...only(before), if: only(after) };
}

export class Editor {
  readonly #done: Outcome[] = [];
  readonly #undone: Outcome[] = [];
  #queue = Promise.resolve();

  /** `settled` hears of the end of each step: why it failed, or "". */
  constructor(private readonly settled: (failure: string) => void) {}

  get canUndo(): boolean {
    return this.#done.length > 0;
  }

  get canRedo(): boolean {
    return this.#undone.length > 0;
  }

  edit(edit: GuardedEdit): void {
    this.#inTurn("Not saved", async () => {
      const outcome = await send(edit);
      if (differences(outcome.before, outcome.after).length === 0) return;
      this.#done.push(outcome);
      this.#undone.length = 0;
    });
  }

  undo(): void {
    this.#inTurn("Not undone", () => this.#reverse(this.#done, this.#undone));
  }

  redo(): void {
    this.#inTurn("Not redone", () => this.#reverse(this.#undone, this.#done));
  }

  async #reverse(from: Outcome[], to: Outcome[]): Promise<void> {
    const last = from.pop();
    if (!last) return;
    try {
      to.push(await send(reversal(last)));
    } catch (error) {
      // A step that another edit has overtaken is dropped, or it would block the earlier ones.
      const isOvertaken = error instanceof Refusal && error.status <= CONFLICT;
      if (!isOvertaken) from.push(last);
      throw error;
    }
  }

  #inTurn(failure: string, step: () => Promise<void>): void {
    this.#queue = this.#queue.then(step).then(
      () => this.settled(""),
      (error: Error) => this.settled(`${failure}: ${error.message}`),
    );
  }
}
