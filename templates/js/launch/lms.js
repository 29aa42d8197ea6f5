// One session with an LMS, by the run-time API of SCORM 1.2.

/** @typedef {Record<string, (...given: string[]) => unknown>} Api */

/**
 * The LMS puts it in a window round this one, or round the one that opened this.
 * @param {Window | null} start
 * @returns {Api | undefined}
 */
function findApi(start) {
  for (let at = start; at; at = at.parent === at ? null : at.parent) {
    try {
      if (Reflect.get(at, "API")?.LMSInitialize) return Reflect.get(at, "API");
    } catch {
      // that window is another site's
    }
  }
  return undefined;
}

/** @param {number} milliseconds */
function timespan(milliseconds) {
  const seconds = Math.round(milliseconds / 1000);
  const parts = [Math.min(seconds / 3600, 9999), (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
}

export class Lms {
  /** @param {(isConnected: boolean) => void} onStatus Called after each attempt to save. */
  constructor(onStatus) {
    const api = findApi(window) ?? findApi(opener) ?? findApi(top?.opener);
    this.api = String(api?.LMSInitialize("")) === "true" ? api : undefined;
    this.onStatus = onStatus;
    // Browsers refuse a request that waits while a page closes, so everything is saved at once too.
    addEventListener("pagehide", () => {
      this.save({ "cmi.core.session_time": timespan(performance.now()) });
      this.api?.LMSFinish("");
      this.api = undefined;
    });
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  }

  /** @param {string} name */
  get(name) {
    return String(this.api?.LMSGetValue(name) ?? "");
  }

  /** @param {Record<string, string>} values */
  save(values) {
    const results = Object.entries(values).map(([name, value]) => this.api?.LMSSetValue(name, value));
    this.onStatus([...results, this.api?.LMSCommit("")].every((result) => String(result) === "true"));
  }
}
