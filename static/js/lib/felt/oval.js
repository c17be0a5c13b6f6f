// Where seats and discs lie. Coordinates run from -1 to 1, and the style sheet scales them to the table.

const STEPS = 600;

/**
 * The two shapes of `.cloth`: for each axis, the part that is `straight`, and the `room` along it in nameplates.
 * @type {Record<string, {straight: number[], room: number[]}>}
 */
const SHAPES = {
  lying: { straight: [0.4, 0], room: [3.2, 4.9] },
  standing: { straight: [0.1, 0.3], room: [2.5, 7] },
};

/** Returns points along the left half of the rail, from the dealer to the far side. @param {number[]} straight */
function leftRail([wide, high]) {
  const steps = Array.from({ length: STEPS + 1 }, (_step, i) => i / STEPS);
  const quarter = [
    ...steps.map((t) => [-wide * t, 1]),
    ...steps.map((t) => [
      -wide - (1 - wide) * Math.sin((t * Math.PI) / 2),
      high + (1 - high) * Math.cos((t * Math.PI) / 2),
    ]),
    ...steps.map((t) => [-1, high * (1 - t)]),
  ];
  return [...quarter, ...quarter.map(([x, y]) => [x, -y]).reverse()];
}

/** @type {Map<string, number[][]>} */
const layouts = new Map();

/**
 * Returns a point on the rail for the dealer and then each seat, spaced to fit the nameplates.
 * @param {string} shape @param {number} size
 */
function around(shape, size) {
  const key = `${shape} ${size}`;
  if (!layouts.has(key)) {
    const { straight, room } = SHAPES[shape];
    const rail = leftRail(straight);
    let length = 0;
    const along = rail.map((point, i) => {
      if (i) length += Math.max(...point.map((value, axis) => Math.abs(value - rail[i - 1][axis]) * room[axis]));
      return length;
    });
    const points = Array.from({ length: size + 1 }, (_point, i) => {
      const part = (2 * Math.min(i, size + 1 - i)) / (size + 1);
      const [x, y] = rail[along.findIndex((distance) => distance >= part * length)];
      return [2 * i > size + 1 ? -x : x, y];
    });
    layouts.set(key, points);
  }
  return layouts.get(key) ?? [];
}

/**
 * Returns the CSS variables that place a seat's discs. A disc touches the nameplate on the side that `to-x` and `to-y`
 * point to, towards the middle. Two discs lie one above the other if `stacked`, and otherwise in a row. At a corner,
 * that row starts at the plate and runs `inward`.
 * @param {number} x @param {number} y
 */
function discsAt(x, y) {
  if (Math.abs(y) > 0.84)
    return { "to-x": Math.max(-0.85, Math.min(0.85, -x * 1.5)), "to-y": -Math.sign(y), stacked: 0, inward: -x * 1.5 };
  const corner = Math.abs(y) > 0.5;
  return { "to-x": -Math.sign(x), "to-y": -(y ** 3), stacked: Number(!corner), inward: corner ? -Math.sign(x) : 0 };
}

/**
 * Sets an element's position at a seat for both shapes of table. The style sheet picks the shape.
 * @param {HTMLElement} element @param {number} size @param {number} seat
 */
export function place(element, size, seat) {
  for (const shape of Object.keys(SHAPES)) {
    const [x, y] = around(shape, size)[seat] ?? [0, 0];
    for (const [name, value] of Object.entries({ x, y, ...discsAt(x, y) })) {
      element.style.setProperty(`--${shape}-${name}`, value.toFixed(3));
    }
  }
}
