/** Ways to spoil a translation. Their patterns are their own, so that the checker is not asked only what it can see. */
import type { Random } from '#internal/base/random';

export interface Message {
  source: string;
  target: string;
}

/** Gives nothing if the message has no place for the fault. */
export type Planter = (message: Message, random: Random, glossary: Message[]) => string | undefined;

const PLACEHOLDER =
  /%(?:\d\$|\(\w+\))?[-#0']?[\d*]*(?:\.[\d*]+)?(?:ll?|z|j)?[sdiufcxo](?![A-Za-z])|%\d(?![\d$.A-Za-z])|\{\w+\}/g;
/** Digits in a placeholder, as in `%2$.10s`, are no number. */
const NUMBER = /(?<![\dA-Za-z_]|[%{$][-#'\d$.*]*)\d+/g;
const TAG = /<\/?(\w+)(?: [^<>]*)?>/g;
const PAIR = /\([^()]+\)|（[^（）]+）|\[[^[\]]+\]|»[^»«]+«|«[^»«]+»|„[^„“]+“|“[^“”]+”|「[^「」]+」|"[^"]+"/g;
const NEGATIONS = /(?<!\p{L})(?:(?:nicht|niemals|nie|не|not|never) | nicht(?=[.,:]|$)|k(?=eine?[mnrs]? ))/giu;
const CLAUSE = /[,;:.] \p{L}+(?: \p{L}+){2,}(?=[,;:.] |[.?!]?\s*$)/gu;

const pick = <T>(items: T[], random: Random): T | undefined => items.at(random.below(items.length));

/** Replaces a random one of the matches that pass. */
const replacing =
  (
    pattern: RegExp,
    change: (found: string, random: Random) => string,
    passes: (found: RegExpExecArray, message: Message) => boolean = () => true,
  ): Planter =>
  (message, random) => {
    const { target } = message;
    const match = pick(
      [...target.matchAll(pattern)].filter((found) => passes(found, message)),
      random,
    );
    return (
      match &&
      target.slice(0, match.index) + change(match[0], random) + target.slice(match.index + match[0].length)
    );
  };

const isInSource = ([found]: RegExpExecArray, { source }: Message): boolean =>
  source.includes(found.replace(/\d\$/, ''));

function changeDigit(digits: string, random: Random): string {
  const at = random.below(digits.length);
  return digits.slice(0, at) + ((Number(digits[at]) + 1 + random.below(9)) % 10) + digits.slice(at + 1);
}

function alter(placeholder: string): string {
  if (/[({]/.test(placeholder)) return placeholder.replace(/[({]/, '$&x');
  if (/\d$/.test(placeholder)) return `%${(Number(placeholder[1]) % 9) + 1}`;
  return placeholder.slice(0, -1) + (placeholder.endsWith('s') ? 'd' : 's');
}

export const hasWord = (text: string, word: string): boolean =>
  new RegExp(`(?<![\\p{LC}_-])${word}(?![\\p{LC}_-])`, 'iu').test(text);

const wrongTerm: Planter = ({ source, target }, random, glossary) => {
  const term = pick(
    glossary.filter((one) => hasWord(source, one.source) && hasWord(target, one.target)),
    random,
  );
  // Not another form of the same word.
  const start = term?.target.slice(0, 4).toLowerCase() ?? '';
  const other = pick(
    glossary.filter((one) => !one.target.toLowerCase().includes(start)),
    random,
  );
  return term && other && target.replace(new RegExp(term.target, 'giu'), other.target);
};

const lettersOf = (text: string): string => text.replace(PLACEHOLDER, '').replace(/\P{L}/gu, '');

/** The rarest first, since a message gets only one. */
export const FAULTS: Record<string, Planter> = {
  'broken tags': replacing(
    TAG,
    () => '',
    ({ 1: name }, { source }) => source.includes(`</${name}>`),
  ),
  'changed number': replacing(NUMBER, changeDigit, isInSource),
  'wrong term': wrongTerm,
  'broken marks': replacing(PAIR, (pair, random) => (random.below(2) ? pair.slice(1) : pair.slice(0, -1))),
  // An empty translation is another fault.
  'lost placeholder': replacing(
    PLACEHOLDER,
    () => '',
    (found, message) => isInSource(found, message) && found[0] !== message.target,
  ),
  'doubled placeholder': replacing(PLACEHOLDER, (found) => `${found} ${found}`, isInSource),
  'altered placeholder': replacing(PLACEHOLDER, alter, isInSource),
  'left empty': ({ source }) => (lettersOf(source) ? '' : undefined),
  'source copied': ({ source, target }) =>
    lettersOf(source) && lettersOf(source) !== lettersOf(target) ? source : undefined,
};

export const FAULTS_OF_MEANING: Record<string, Planter> = {
  'dropped clause': replacing(CLAUSE, () => ''),
  'dropped negation': replacing(
    NEGATIONS,
    () => '',
    (_, { source }) => /\b(?:no|not|cannot|never)\b|n['’]t\b/i.test(source),
  ),
};
