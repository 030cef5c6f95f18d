export interface Panel {
  title: string;
  /** One for each label. A marked bar is drawn solid. */
  bars: { value: number; marked: boolean }[];
}

const ROW = 22;
const TOP = 56;
const PANEL_WIDTH = 230;
/** Room for a bar's figure, at either end. */
const FIGURE_WIDTH = 46;
const LETTER_WIDTH = 7;

/** XML has no way to write control characters. */
function escapeText(text: string): string {
  return text.replace(/\p{Cc}/gu, ' ').replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function text(x: number, y: number, anchor: string, content: string): string {
  return `<text x="${x.toFixed(1)}" y="${y}" text-anchor="${anchor}">${escapeText(content)}</text>`;
}

/** Gains and losses as bars from zero, in panels that share their labels and their scale. */
export function plotGains(title: string, labels: string[], panels: Panel[]): string {
  const values = panels.flatMap(({ bars }) => bars.map(({ value }) => value));
  const [least, most] = [Math.min(0, ...values), Math.max(0, ...values)];
  const scale = (PANEL_WIDTH - 2 * FIGURE_WIDTH) / (most - least || 1);
  const left = 16 + LETTER_WIDTH * Math.max(...labels.map(({ length }) => length));
  const width = Math.max(left + PANEL_WIDTH * panels.length, 16 + LETTER_WIDTH * title.length);
  const height = TOP + ROW * labels.length + 8;
  const drawn = panels.flatMap((panel, nth) => {
    const zero = left + nth * PANEL_WIDTH + FIGURE_WIDTH - least * scale;
    const bars = panel.bars.flatMap(({ value, marked }, row) => {
      const [y, end] = [TOP + row * ROW, zero + value * scale];
      const box = `x="${Math.min(zero, end).toFixed(1)}" y="${y + 3}" width="${Math.abs(end - zero).toFixed(1)}" height="16"`;
      return [
        `<rect ${box} fill="${value < 0 ? '#c2502e' : '#2b6cb0'}" opacity="${marked ? 1 : 0.4}"/>`,
        value < 0
          ? text(end - 4, y + 15, 'end', value.toFixed(2))
          : text(end + 4, y + 15, 'start', `+${value.toFixed(2)}`),
      ];
    });
    return [
      text(zero, TOP - 10, 'start', panel.title),
      ...bars,
      `<path d="M${zero.toFixed(1)} ${TOP}V${height - 8}" stroke="#555"/>`,
    ];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="sans-serif" font-size="12">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    text(8, 20, 'start', title),
    ...labels.map((label, row) => text(left - 8, TOP + row * ROW + 15, 'end', label)),
    ...drawn,
    '</svg>\n',
  ].join('\n');
}
