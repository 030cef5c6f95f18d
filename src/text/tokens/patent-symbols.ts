/** The dot codes of older United States patents: 25.degree. C., .alpha.-olefin, CO.sub.2 */
import { findPlaceholders } from '../frame/placeholders.ts';
import { findTechnical } from '../frame/technical.ts';
import { type Edit, type Normalized, restoreRanges } from './normalize.ts';
import type { Range, Tokenizer } from './token.ts';

const GREEK =
  'alpha α beta β gamma γ delta δ epsilon ε zeta ζ eta η theta θ iota ι kappa κ lambda λ mu μ nu ν xi ξ ' +
  'omicron ο pi π rho ρ sigma σ tau τ upsilon υ phi φ chi χ psi ψ omega ω';
const SIGNS =
  'degree ° ANG Å times × div ÷ +- ± -+ ∓ multidot · ltoreq ≤ gtoreq ≥ noteq ≠ about ∼ apprxeq ≅ ident ≡ ' +
  'infin ∞ sqroot √ intg ∫ differential ∂ gradient ∇ angle ∠ perp ⊥ parallel ∥ vertline | varies ∝ ' +
  'andgate ∩ orgate ∪ fwdarw → rarw ← RTM ® TM ™ dbd = sub _ sup ^';
const SYMBOLS = new Map(
  Array.from(`${GREEK} ${GREEK.toUpperCase()} ${SIGNS}`.matchAll(/(\S+) (\S+)/g), ([, name, symbol]) => [
    name,
    symbol,
  ]),
);

// The last dot of an ellipsis opens no code.
const CODE = new RegExp(
  String.raw`(?<!\.\.)\.(${[...SYMBOLS.keys()].join('|').replaceAll('+', '\\+')})\.`,
  'g',
);
const ADDRESS = /@|:\/\/|www\./i;
/** Codes can also be parts of host names, file names and versions. */
const DOTTED_NAME = [
  /[a-z]{2}\.[a-z]+\.[a-z]{2}/,
  /(?<![A-Za-z.])[a-z\d]+\.[a-z]+\.(?:com|org|net|edu|gov|info|io|co)\b/,
  /\d\.\d+\.(?:alpha|beta)\.\d/,
];
/** Here a space is missing after a full stop. */
const RUN_ON = /[a-z]{3}\.(?:about|angle|degree|parallel|times|varies)\./;
const NOT_NOTATION = [ADDRESS, ...DOTTED_NAME, RUN_ON];
/** Longer than any formula that is written without a space. */
const LONGEST_STRETCH = 500;

function convert(line: string): Normalized {
  const edits: Edit[] = [];
  let shift = 0;
  const text = line.replace(/[!-~]+/g, (stretch, offset: number) => {
    if (stretch.length > LONGEST_STRETCH || stretch.search(CODE) < 0) return stretch;
    if (NOT_NOTATION.some((pattern) => pattern.test(stretch))) return stretch;
    return stretch.replace(CODE, (code, name: string, at: number) => {
      // Scripts are flattened as NFKC would do it, but 10.sup.3 is not 103.
      const flattened = (name === 'sub' || name === 'sup') && !/\d/.test(stretch.charAt(at - 1));
      const symbol = flattened ? '' : (SYMBOLS.get(name) ?? code);
      const originalStart = offset + at;
      const start = originalStart + shift;
      edits.push({
        start,
        end: start + symbol.length,
        originalStart,
        originalEnd: originalStart + code.length,
      });
      shift += symbol.length - code.length;
      return symbol;
    });
  });
  return { text, edits };
}

/** `V.sub.out` looks like an identifier, but is notation. */
export const findPatentPlaceholders = (line: string): Range[] =>
  findPlaceholders(line).filter((range) => convert(line.slice(...range)).edits.length === 0);

/** `.alpha.` is no file's name. */
export const findPatentTechnical: typeof findTechnical = (line, placeholders) =>
  convert(line).edits.length === 0 ? findTechnical(line, placeholders) : [];

/** Tokens keep their ranges in the line, and are spelt in the new style. */
export function withPatentSymbols(tokenize: Tokenizer): Tokenizer {
  return (line) => {
    const { text, edits } = convert(line);
    const tokens = tokenize(text);
    if (edits.length > 0) for (const token of tokens) token.spelling = text.slice(token.start, token.end);
    return restoreRanges(tokens, edits);
  };
}
