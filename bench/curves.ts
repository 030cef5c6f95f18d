export interface Curve {
  name: string;
  points: [x: number, y: number][];
}

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [640, 360, 56, 470, 40, 310];
const COLOURS = ['#2b6cb0', '#c2502e', '#2f855a', '#6b46c1', '#b7791f', '#555'];

const text = (x: number, y: number, anchor: string, content: string | number, colour = '#000'): string =>
  `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" text-anchor="${anchor}" fill="${colour}">${content}</text>`;

/** 1, 2, 5, 10, 20... from 0.1 up. */
const ROUND_NUMBERS = Array.from(
  { length: 24 },
  (_, nth) => [1, 2, 5][nth % 3] * 10 ** (Math.floor(nth / 3) - 1),
);

/** Lines over a logarithmic x axis. */
export function plotCurves(title: string, xTitle: string, yTitle: string, curves: Curve[]): string {
  const [xs, ys] = [0, 1].map((axis) => curves.flatMap(({ points }) => points.map((point) => point[axis])));
  const [left, right] = [Math.min(...xs) / 1.2, Math.max(...xs) * 1.2];
  const step = ROUND_NUMBERS.find((size) => 6 * size > Math.max(...ys) - Math.min(...ys)) ?? 1;
  const [low, high] = [Math.floor(Math.min(...ys) / step), Math.floor(Math.max(...ys) / step) + 1];
  const x = (value: number): number =>
    LEFT + ((RIGHT - LEFT) * Math.log(value / left)) / Math.log(right / left);
  const y = (value: number): number => BOTTOM - ((BOTTOM - TOP) * (value / step - low)) / (high - low);
  const xTicks = ROUND_NUMBERS.filter((value) => value > left && value < right).flatMap((value) => [
    `<path d="M${x(value).toFixed(1)} ${TOP}V${BOTTOM}" stroke="#ddd"/>`,
    text(x(value), BOTTOM + 16, 'middle', value.toLocaleString('en')),
  ]);
  const yTicks = Array.from({ length: high - low + 1 }, (_, nth) => (low + nth) * step).flatMap((value) => [
    `<path d="M${LEFT} ${y(value).toFixed(1)}H${RIGHT}" stroke="#ddd"/>`,
    text(LEFT - 6, y(value) + 4, 'end', value.toLocaleString('en')),
  ]);
  const drawn = curves.flatMap(({ name, points }, nth) => {
    const colour = COLOURS[nth % COLOURS.length];
    const places = points.map(([across, up]) => [x(across).toFixed(1), y(up).toFixed(1)]);
    return [
      `<polyline points="${places.join(' ')}" fill="none" stroke="${colour}" stroke-width="2"/>`,
      ...places.map(([cx, cy]) => `<circle cx="${cx}" cy="${cy}" r="3" fill="${colour}"/>`),
      text(RIGHT + 12, TOP + 12 + 18 * nth, 'start', name, colour),
    ];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}" font-family="sans-serif" font-size="12">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    text(8, 20, 'start', `${title}: ${yTitle}`),
    text((LEFT + RIGHT) / 2, HEIGHT - 12, 'middle', xTitle),
    ...xTicks,
    ...yTicks,
    ...drawn,
    '</svg>\n',
  ].join('\n');
}
