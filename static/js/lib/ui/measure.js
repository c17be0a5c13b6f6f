// Lets a style sheet size things by the box that they are in, as container units do in newer browsers.

/**
 * Keeps `--NAME-w` and `--NAME-h` on an element at a hundredth of its width and height. It gets the class `measured`
 * once they are set, which is before it is first drawn.
 * @param {string} name @param {HTMLElement} element
 */
export function measured(name, element) {
  new ResizeObserver(([{ contentRect: box }]) => {
    if (!box.width) return; // hidden, and likely to come back at the same size
    element.style.setProperty(`--${name}-w`, `${box.width / 100}px`);
    element.style.setProperty(`--${name}-h`, `${box.height / 100}px`);
    element.classList.add("measured");
  }).observe(element);
  return element;
}
