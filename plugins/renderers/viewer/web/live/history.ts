// Undo and redo.
import { type Fields, same } from "../values";

/** The settings of a plugin that has been replaced or removed. */
export type Shelved = {
  readonly stage: string;
  /** Its place in the stage, or null once that place has gone. */
  readonly index: number | null;
  readonly use: Fields;
};

/** All that the controls edit. */
export interface Step {
  /** "" for the served file. */
  readonly preset: string;
  readonly draft: Fields;
  shelf: Shelved[];
}

export interface Steps {
  readonly steps: readonly Step[];
  /** Of the one that is in force. Those after it can be redone. */
  readonly index: number;
}

/** Of JSON in all the steps, so that they fit in the browser's storage. It is some hundreds of steps. */
const mostLetters = 500_000;

export class History {
  private steps: Step[];
  private index: number;
  /** The controls edit this copy of the step in force. */
  working: Step;

  constructor({ steps, index }: Steps) {
    this.steps = [...steps];
    this.index = index;
    this.working = structuredClone(this.step);
  }

  /** Never changed in place. */
  get step(): Step {
    return this.steps[this.index] as Step;
  }

  get all(): Steps {
    return { steps: this.steps, index: this.index };
  }

  /** Whether `working` has an edit that is no step yet. */
  get edited(): boolean {
    return this.working.preset !== this.step.preset || !same(this.working.draft, this.step.draft);
  }

  /** Makes a step of `working`, and says whether there was one to make. */
  commit(): boolean {
    if (!this.edited) return false;
    this.steps.splice(this.index + 1, Infinity, structuredClone(this.working));
    let letters = JSON.stringify(this.steps).length;
    while (letters > mostLetters && this.steps.length > 2) letters -= JSON.stringify(this.steps.shift()).length;
    this.index = this.steps.length - 1;
    return true;
  }

  /** Puts a whole step in the place of `working`. */
  push(step: Step): void {
    this.commit();
    this.working = structuredClone(step);
    this.commit();
  }

  canMove(by: -1 | 1): boolean {
    return this.edited ? by < 0 : this.steps[this.index + by] !== undefined;
  }

  /** Back or forward by a step. */
  move(by: -1 | 1): void {
    this.commit();
    if (this.canMove(by)) this.index += by;
    this.working = structuredClone(this.step);
  }
}
