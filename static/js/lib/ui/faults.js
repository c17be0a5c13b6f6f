// Tells a mistake in the page's own code from a refusal or an outage, so that neither is shown as the other.

/**
 * Whether an error is the page's own fault. What is thrown for people to read is a plain `Error` or a `Refused`, and
 * all that the browser throws has another name, such as `TypeError`.
 * @param {unknown} error
 */
export const isFault = (error) => !(error instanceof Error && error.name === "Error");

/**
 * Has loading.js announce a caught error, if it is the page's own fault. It returns null, to serve in `.catch`.
 * @param {unknown} error
 */
export function reportFault(error) {
  if (isFault(error)) {
    console.error(error);
    dispatchEvent(new Event("fault"));
  }
  return null;
}

/** Whether loading.js is announcing a fault now. */
export const isFaulty = () => document.documentElement.classList.contains("faulty");
