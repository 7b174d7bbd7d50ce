// The JavaScript half of `wasm/managers/binding.hpp`.
import type { Native } from "#managers";
import { InputError } from "../input-error.ts";

type Failure = { error: unknown } | undefined;

/** The first error of the innermost call under way. Calls never overlap, so one variable serves all objects. */
let failure: Failure;

/** An exception must not unwind a manager, so C++ and callbacks leave theirs here. */
export const hooks: Pick<Native, "fail" | "catching"> = {
  fail(message) {
    failure ??= { error: new InputError(message) };
  },
  catching:
    (owner, callback) =>
    (...args) => {
      try {
        return callback.apply(owner, args);
      } catch (error) {
        failure ??= { error };
        return undefined;
      }
    },
};

/** Each call into C++ stands between these two. `end` takes what `begin` gave. */
export function begin(): Failure {
  const outer = failure;
  failure = undefined;
  return outer;
}

export function end(outer: Failure): void {
  const own = failure;
  failure = outer;
  if (own) throw own.error;
}

/** One C++ object. */
export class Handle {
  /** It is 0 once the object has been disposed of. */
  address: number;
  /** Runs after each call, also one that failed. */
  afterCall?: () => void;

  constructor(
    readonly native: Native,
    readonly className: string,
    readonly methods: string[],
    args: unknown[],
  ) {
    const outer = begin();
    this.address = native.make(className, args);
    end(outer);
  }

  call(method: number, args: unknown[]): unknown {
    if (!this.address)
      throw new Error(`${this.methods[method]}: this ${this.className} has been disposed of.`);
    const outer = begin();
    try {
      return this.native.call(this.address, method, args);
    } finally {
      this.afterCall?.();
      end(outer);
    }
  }

  callNamed(name: string, ...args: unknown[]): unknown {
    return this.call(this.methods.indexOf(name), args);
  }

  isBusy(): boolean {
    return this.address !== 0 && this.native.isBusy(this.address);
  }

  requireIdle(): void {
    if (this.isBusy()) throw new InputError("dispose: a callback or an override may not call it.");
  }

  dispose(): void {
    this.requireIdle();
    this.native.destroy(this.address);
    this.address = 0;
  }
}

export const HANDLE = Symbol("handle");

export interface Bound {
  readonly [HANDLE]: Handle;
  dispose(): void;
}

/** A class with the methods and the override points that C++ lists under that name. */
export function boundClass(native: Native, className: string): new (...args: unknown[]) => Bound {
  const { methods, overrides } = native.describe(className);

  function overridesOf(handle: Handle): object {
    let bodies: Record<string, unknown> = {};
    const points = {};
    for (const name of overrides) {
      Object.defineProperty(points, name, {
        enumerable: true,
        get: () => bodies[name] ?? null,
        set(body) {
          if (body != null && typeof body !== "function")
            throw new InputError(`The override of ${name} must be a function or null.`);
          bodies = { ...bodies, [name]: body };
          handle.callNamed(`${className}.overrides`, bodies);
        },
      });
    }
    // Assigning to a misspelt name then throws.
    return Object.seal(points);
  }

  class Class implements Bound {
    readonly [HANDLE]: Handle;

    constructor(...args: unknown[]) {
      this[HANDLE] = new Handle(native, className, methods, args);
      if (overrides.length > 0)
        Object.defineProperty(this, "overrides", { value: overridesOf(this[HANDLE]) });
    }

    dispose(): void {
      this[HANDLE].dispose();
    }
  }

  for (const [index, name] of methods.entries()) {
    if (name.includes(".")) continue;
    function value(this: Bound, ...args: unknown[]) {
      return this[HANDLE].call(index, args);
    }
    Object.defineProperty(Class.prototype, name, { value, writable: true, configurable: true });
  }
  return Object.defineProperty(Class, "name", { value: className });
}
