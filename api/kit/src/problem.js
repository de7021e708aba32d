/** @import { ErrorCode, Facts, FieldError } from "./schema.js" */

/** A request that failed. Branch on `code`, and show `message` to the player. */
export class Problem extends Error {
  name = "Problem";
  /** Unlike `instanceof`, this also holds when a program has two copies of the package. */
  isProblem = true;

  /**
   * @param {object} problem
   * @param {string} problem.detail
   * @param {number} [problem.status]
   * @param {ErrorCode | "no_answer"} [problem.code]
   * @param {Facts} [problem.facts]
   * @param {FieldError[]} [problem.errors]
   * @param {number} [problem.retryAfter]
   */
  constructor({ detail, status = 0, code = "no_answer", facts = {}, errors = [], retryAfter = 0 }) {
    super(detail);
    this.status = status;
    /** `no_answer` means that the server itself did not answer, so the request may have taken effect. */
    this.code = code;
    /** The values that `message` speaks of. */
    this.facts = facts;
    this.errors = errors;
    /** The seconds to wait before trying again. */
    this.retryAfter = retryAfter;
  }

  /**
   * A proxy's error page has no JSON, and so gets the code `no_answer`. It rejects if the body is cut off.
   * @param {Response} response
   */
  static async of(response) {
    const text = await response.text();
    return new Problem({
      detail: `The server answered ${response.status}.`,
      ...parsed(text),
      status: response.status,
      retryAfter: Number(response.headers.get("Retry-After")) || 0,
    });
  }
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

export const noAnswer = () => new Problem({ detail: "The server did not answer. Try again in a moment." });
