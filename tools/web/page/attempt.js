// For what the library or the browser may refuse, where the reason is of no use.

/**
 * Gives the action's result, or nothing if it throws.
 * @template Result
 * @param {() => Result} action
 */
export function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}
