/** Several translations of one document, cut into the same segments so that they can be scored. */
import { alignSentences } from '../../align/sentences/index.ts';
import { range } from '../../base/lists.ts';
import { generalKey } from '../keyed/keys.ts';

/** A translation's segment. If all have keys, those say which belong together. */
export interface KeyedText {
  text: string;
  key?: string;
}

export interface Versions {
  by: 'key' | 'position' | 'alignment';
  /** For each version, a text for each segment of the first. It is empty where the version lacks one. */
  texts: string[][];
}

function byKey(versions: KeyedText[][]): string[][] {
  const counted = versions.map((segments) => {
    const seen = new Map<string | undefined, number>();
    return segments.map(({ key, text }) => {
      const before = seen.get(key) ?? 0;
      seen.set(key, before + 1);
      return { key: `${before} ${key}`, text };
    });
  });
  return counted.map((segments) => {
    const texts = new Map(segments.map(({ key, text }) => [key, text]));
    return counted[0].map(({ key }) => texts.get(key) ?? texts.get(generalKey(key)) ?? '');
  });
}

/** No text is dropped: what has no partner joins its neighbour, and so counts against the score. */
function byAlignment([first, ...others]: KeyedText[][]): string[][] {
  const cuts = others.map((other) => {
    const [{ groups }] = alignSentences([[first, other]]);
    const ends = groups.map(({ sourceEnd, targetEnd }) => [sourceEnd, targetEnd] as const);
    const starts = groups.map(({ sourceStart, targetStart }) => [sourceStart, targetStart] as const);
    return new Map([...starts, ...ends, [0, 0], [first.length, other.length]]);
  });
  const shared = range(first.length + 1).filter((at) => cuts.every((own) => own.has(at)));
  const places = [shared, ...cuts.map((own) => shared.map((at) => own.get(at) ?? 0))];
  return [first, ...others].map((segments, nth) =>
    places[nth].slice(1).map((end, at) =>
      segments
        .slice(places[nth][at], end)
        .map(({ text }) => text)
        .join(' '),
    ),
  );
}

export function matchVersions(versions: KeyedText[][]): Versions {
  if (versions.every((segments) => segments.every(({ key }) => key !== undefined)))
    return { by: 'key', texts: byKey(versions) };
  if (versions.every(({ length }) => length === versions[0].length))
    return { by: 'position', texts: versions.map((segments) => segments.map(({ text }) => text)) };
  return { by: 'alignment', texts: byAlignment(versions) };
}
