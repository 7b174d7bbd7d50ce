/** How long to wait before the second and the third try, in milliseconds. */
const PAUSES = [200, 1000];

/** A file of the site itself did not come. A new deployment takes the old files away, and only a reload cures that. */
export class NotFetched extends Error {
  constructor(what: string, cause: unknown) {
    const why = (cause instanceof Error ? cause.message : String(cause)).replace(/\.?$/, ".");
    super(
      `${what} could not be fetched. Try again, or reload the page, as the site may have changed. ${why}`,
    );
  }
}

/**
 * Loads a file of the site itself, in up to three tries. `what` names it for the user. Some browsers never ask again
 * for a script that has failed, so they get the message.
 */
export async function withRetries<T>(what: string, load: () => Promise<T>): Promise<T> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await load();
    } catch (error) {
      if (attempt === PAUSES.length) throw new NotFetched(what, error);
      await new Promise((resolve) => setTimeout(resolve, PAUSES[attempt]));
    }
  }
}
