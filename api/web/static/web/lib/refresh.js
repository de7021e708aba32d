// Keeps what has no stream up to date.

/** Run `job` whenever this tab is shown again and, if `seconds` is given, that often while it is shown. */
export function keepFresh(job, { seconds, signal }) {
  let isRunning = false;
  const run = async () => {
    if (document.hidden || isRunning) return;
    isRunning = true;
    try {
      await job();
    } catch (error) {
      // Nobody asked for this request, so a refusal leaves the page as it is until the next one.
      if (!error.isProblem && error.name !== "AbortError") throw error;
    } finally {
      isRunning = false;
    }
  };
  document.addEventListener("visibilitychange", run, { signal });
  addEventListener("renamed", run, { signal });
  if (!seconds || signal?.aborted) return;
  const timer = setInterval(run, seconds * 1000);
  signal?.addEventListener("abort", () => clearInterval(timer));
}

/** The player's name has changed, so every list that shows it is out of date. */
export const refreshAfterRename = () => dispatchEvent(new Event("renamed"));
