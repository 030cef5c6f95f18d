/** How XLIFF 1.2 and its dialects say where a translation came from, and which others the memory offers. */
import type { Match } from '../../memory/near/matches.ts';
import type { SegmentTranslation } from '../document.ts';
import { withAttributes } from '../xml/elements.ts';
import { escapeXml } from '../xml/tree.ts';

/** Who made the translation, wherever XLIFF asks. */
export const ORIGIN = 'tsuji';

export type Maker = 'machine' | 'memory' | 'source' | 'person';

export interface Provenance {
  maker: Maker;
  /** The machine's confidence, from 0 to 100. */
  percent?: string;
  matches: Match[];
}

export function provenanceOf(translation: SegmentTranslation): Provenance {
  const { reviewed, copied, stored, confidence, matches = [] } = translation;
  const maker = reviewed ? 'person' : copied ? 'source' : stored ? 'memory' : 'machine';
  const isScored = maker === 'machine' && confidence !== undefined;
  return { maker, matches, percent: isScored ? String(Math.round(100 * confidence)) : undefined };
}

/** That of a target of several segments is the one that deserves the least trust. */
export const makerOfAll = (parts: Provenance[]): Maker =>
  (['machine', 'memory', 'source'] as const).find((one) => parts.some(({ maker }) => maker === one)) ??
  'person';

const TO_REVIEW = 'needs-review-translation';

/** The attributes of a `target`. */
export const STATES: Record<Maker, Record<string, string>> = {
  machine: { state: TO_REVIEW, 'state-qualifier': 'mt-suggestion' },
  memory: { state: TO_REVIEW, 'state-qualifier': 'exact-match' },
  source: { state: TO_REVIEW },
  person: { state: 'translated' },
};

type Attributes = Record<string, string>;

/** Those of an `sdl:seg`. */
export const tradosMarks = ({ maker, percent }: Provenance): Attributes =>
  ({
    machine: { conf: 'Draft', origin: 'mt', 'origin-system': ORIGIN, ...(percent && { percent }) },
    memory: { conf: 'Draft', origin: 'tm', 'origin-system': ORIGIN, percent: '100' },
    source: { conf: 'Draft', origin: 'source' },
    person: { conf: 'Translated', origin: 'interactive' },
  })[maker];

/** Those of a `trans-unit`. */
export const memoqMarks = ({ maker, percent }: Provenance): Attributes =>
  ({
    machine: { 'mq:status': 'MachineTranslated', ...(percent && { 'mq:percent': percent }) },
    memory: { 'mq:status': 'PreTranslated', 'mq:percent': '100' },
    source: { 'mq:status': 'PreTranslated' },
    person: { 'mq:status': 'ManuallyConfirmed' },
  })[maker];

export const phraseMarks = ({ maker, percent = '0' }: Provenance): Attributes =>
  ({
    machine: { 'm:confirmed': '0', 'm:trans-origin': 'mt', 'm:score': String(Number(percent) / 100) },
    memory: { 'm:confirmed': '0', 'm:trans-origin': 'tm', 'm:score': '1.0' },
    source: { 'm:confirmed': '0' },
    person: { 'm:confirmed': '1' },
  })[maker];

export const originOf = ({ file, origin }: Match): string => file ?? `${ORIGIN} ${origin}`;

/** An `alt-trans` with the machine's confidence in `content`, and one for each match. `prefix` is their namespace's. */
export function alternatives(
  { percent, matches, content, mid }: Provenance & { content: string; mid?: string },
  prefix = '',
): string[] {
  const element = (name: string, inner: string, attributes: Attributes = {}): string =>
    `${withAttributes(`<${prefix}${name}>`, attributes)}${inner}</${prefix}${name}>`;
  const alternative = (quality: string, origin: string, inner: string): string =>
    element('alt-trans', inner, { ...(mid && { mid }), 'match-quality': quality, origin });
  return [
    ...(percent ? [alternative(percent, ORIGIN, element('target', content))] : []),
    ...matches.map((match) =>
      alternative(
        String(match.similarity),
        originOf(match),
        element('source', escapeXml(match.source)) + element('target', escapeXml(match.target)),
      ),
    ),
  ];
}
