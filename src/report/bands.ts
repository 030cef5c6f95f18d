/** Ranges of similarity to the nearest stored pair, in whole percent. */
export interface Band {
  from: number;
  to: number;
}

/** From their lower bounds, highest first. */
export const bandsFrom = (bounds: readonly number[]): Band[] =>
  bounds.map((from, at) => ({ from, to: at === 0 ? 100 : bounds[at - 1] - 1 }));

export const isIn = (similarity: number, { from, to }: Band): boolean =>
  from <= similarity && similarity <= to;

export const nameOfBand = ({ from, to }: Band): string =>
  from === 100 ? 'Exact' : from === 0 ? `Under ${to + 1}%` : `${from} to ${to}%`;
