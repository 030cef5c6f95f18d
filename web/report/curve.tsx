import type { VNode } from 'preact';

const [WIDTH, HEIGHT, LEFT, MARGIN] = [420, 170, 48, 24];

/** The dev score before tuning and after each round. */
export function Curve({ scores }: { scores: number[] }): VNode {
  const [low, high] = [Math.min(...scores), Math.max(...scores)];
  const x = (round: number): number =>
    LEFT + (round * (WIDTH - LEFT - MARGIN)) / Math.max(1, scores.length - 1);
  const y = (score: number): number =>
    HEIGHT - 1.5 * MARGIN - (high > low ? (score - low) / (high - low) : 0.5) * (HEIGHT - 2 * MARGIN);
  const labelEvery = Math.ceil(scores.length / 12);
  const label = `Dev score by round: ${scores.map((score) => score.toFixed(2)).join(', ')}`;
  return (
    <svg class="curve" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={label}>
      {[...new Set([low, high])].map((score) => (
        <g key={score}>
          <line x1={LEFT} x2={WIDTH - MARGIN} y1={y(score)} y2={y(score)} />
          <text x={LEFT / 2 - 4} y={y(score)}>
            {score.toFixed(2)}
          </text>
        </g>
      ))}
      <polyline points={scores.map((score, round) => `${x(round)},${y(score)}`).join(' ')} />
      {scores.map((score, round) => (
        <g key={round}>
          <circle
            class={round === scores.indexOf(high) ? 'best' : undefined}
            cx={x(round)}
            cy={y(score)}
            r={4}
          >
            <title>{score.toFixed(2)}</title>
          </circle>
          <text x={x(round)} y={HEIGHT - MARGIN / 2}>
            {round % labelEvery === 0 && (round || 'start')}
          </text>
        </g>
      ))}
    </svg>
  );
}
