/** `tsuji translate` on a file of each format. */
import { join } from 'node:path';
import { DOCUMENT_FORMATS } from '#internal/documents/index';
import { SAMPLES } from '../format-samples.ts';
import { measure } from '../measure.ts';
import { amount, printTimes, type Setting, SIZES, type Timed, write } from './setting.ts';

/** The large file repeats the small one's sentences, each of which is translated once. So it times the format. */
export function timeFormats(setting: Setting): void {
  const { model, from, data, work, test } = setting;
  for (const format of DOCUMENT_FORMATS) {
    const [small, large] = [SIZES.small, SIZES.bulk].map((size): Timed => {
      const sentences = Array.from({ length: size }, (_, at) => test.source[at % SIZES.small]);
      const file = write(setting, `${format}-${size}`, SAMPLES[format](sentences, data, from));
      const args = [
        'translate',
        model,
        file,
        '--input-format',
        format,
        '--out',
        join(work, `${format}-${size}-out`),
      ];
      return [amount(size, 'segment'), measure(args, { quiet: true })];
    });
    printTimes(`\`translate\`, ${format}`, small, large);
  }
}
