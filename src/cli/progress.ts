import type { Progress } from '../jobs/stages.ts';

const BAR_WIDTH = 20;
const LOG_INTERVAL_MS = 15_000;

function duration(seconds: number): string {
  if (seconds < 10) return `${seconds.toFixed(1)} s`;
  return seconds < 120 ? `${Math.round(seconds)} s` : `${Math.round(seconds / 60)} min`;
}

/** On a terminal, one line that is redrawn; in a log, plain lines now and then. */
export function showProgress(stream: NodeJS.WriteStream = process.stderr): (progress: Progress) => void {
  const clear = stream.isTTY ? '\r\x1b[K' : '';
  let live = '';
  let lastLogged = performance.now();
  const log = (line: string): void => {
    stream.write(`${clear}${line}\n${live}`);
    lastLogged = performance.now();
  };
  return (progress) => {
    if (progress.type === 'note') return log(progress.message);
    const { stage, done, total, reused, seconds, secondsLeft, finished } = progress;
    if (finished) {
      live = '';
      return log(`${stage}: ${duration(seconds)}${reused > 0 ? ` (${reused} of ${done} parts reused)` : ''}`);
    }
    const share = done / Math.max(total, 1);
    const status = `${Math.floor(100 * share)}%${secondsLeft ? `, about ${duration(secondsLeft)} left` : ''}`;
    if (stream.isTTY) {
      const bar = '#'.repeat(Math.round(BAR_WIDTH * share)).padEnd(BAR_WIDTH, '-');
      live = `${stage} [${bar}] ${status}`.slice(0, (stream.columns || 80) - 1);
      stream.write(clear + live);
    } else if (performance.now() - lastLogged > LOG_INTERVAL_MS) {
      log(`${stage}: ${status}`);
    }
  };
}
