/** One line of a phrase table or a hierarchical table, as word ids. */
import { link, linkSource, linkTarget } from '../../align/links.ts';
import { splitWords } from '../../lm/split-words.ts';
import { FIRST_GAP, GAP, SECOND_GAP } from '../../rules/rule-table.ts';
import type { Vocabulary } from '../../text/vocabulary.ts';
import type { TableLine } from './table-lines.ts';

/** Each side of a hierarchical rule ends with this. */
export const LABEL = '[X]';
export const NONTERMINAL = '[X][X]';

export type Words = Record<'source' | 'target', Vocabulary>;

export interface Rule {
  source: number[];
  target: number[];
  /** Between words only. */
  links: number[];
}

export const looksLikeLabel = (word: string): boolean =>
  word.length > 2 && word[0] === '[' && word.endsWith(']');

function readSide(
  side: string[],
  words: Vocabulary,
  isHierarchical: boolean,
  fail: TableLine['fail'],
): number[] {
  const stray = side.find(
    (word, at) => looksLikeLabel(word) && word !== (at + 1 < side.length ? NONTERMINAL : LABEL),
  );
  if (isHierarchical && stray) throw fail(`the label ${stray} is not supported: rules may have only X`);
  if (isHierarchical !== (side.at(-1) === LABEL)) {
    throw fail(
      isHierarchical
        ? `in chart search, each side of a rule ends with ${LABEL}`
        : 'a hierarchical rule needs [search-algorithm] 3',
    );
  }
  if (!isHierarchical) return side.map((word) => words.add(word));
  return side.slice(0, -1).map((word) => (word === NONTERMINAL ? GAP : words.add(word)));
}

export function readRule(line: TableLine, words: Words, isHierarchical: boolean): Rule {
  const { rest, fail } = line;
  const source = readSide(line.source, words.source, isHierarchical, fail);
  const target = readSide(line.target, words.target, isHierarchical, fail);
  const gaps = source.flatMap((symbol, at) => (symbol === GAP ? at : []));
  if (gaps.length === source.length) throw fail('a rule without a source word is not supported');
  if (gaps.length > 2) throw fail('a rule with more than two nonterminals is not supported');

  const given = splitWords(rest[0] ?? '').map((text) => {
    const [, from, to] = (/^(\d+)-(\d+)$/.exec(text) ?? []).map(Number);
    if (from < source.length && to < target.length) return link(from, to);
    throw fail(`"${text.slice(0, 30)}" is not a link between the sides of this rule`);
  });
  const links = [...new Set(given)].sort((a, b) => a - b);
  const isGapLink = (one: number): boolean => source[linkSource(one)] < 0 || target[linkTarget(one)] < 0;
  const gapLinks = links.filter(isGapLink);
  const places = gapLinks.map(linkTarget);
  const isPaired =
    gapLinks.map(linkSource).join() === gaps.join() &&
    target.flatMap((symbol, at) => (symbol === GAP ? at : [])).join() ===
      places.toSorted((a, b) => a - b).join();
  if (!isPaired) throw fail('each nonterminal must be linked to one on the other side');
  places.forEach((place, nth) => (target[place] = nth === 0 ? FIRST_GAP : SECOND_GAP));
  return { source, target, links: links.filter((one) => !isGapLink(one)) };
}
