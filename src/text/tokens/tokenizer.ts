import { LetterCase } from '../casing/letter-case.ts';
import { withClauseSpaces } from './clause-spaces.ts';
import { dropJoiners } from './steps/joiners.ts';
import { findPlaceholders, mayHoldPlaceholder } from '../frame/placeholders.ts';
import { findTechnical } from '../frame/technical.ts';
import { holdsPlaceholder, withVerbatim } from '../frame/verbatim.ts';
import { loadLanguage } from '../languages/index.ts';
import type { TextSettings } from '../settings.ts';
import { normalize, restoreRanges } from './normalize.ts';
import { findPatentPlaceholders, findPatentTechnical, withPatentSymbols } from './patent-symbols.ts';
import { scan } from './scan.ts';
import { unifyPunctuation } from './steps/punctuation.ts';
import { joinValues } from './steps/values.ts';
import type { Token, Tokenizer } from './token.ts';

function splitAtSpaces(line: string): Token[] {
  const tokens: Token[] = [];
  const isProse = !mayHoldPlaceholder(line);
  let start = 0;
  for (const text of line.replaceAll('\t', ' ').split(' ')) {
    const end = start + text.length;
    if (text !== '')
      tokens.push(
        !isProse && holdsPlaceholder(text) ? { text, start, end, verbatim: true } : { text, start, end },
      );
    start = end + 1;
  }
  return tokens;
}

/** All of reading but truecasing and dropping marks, which must wait until sentences have been found. */
export async function loadTokenizer(settings: TextSettings): Promise<Tokenizer> {
  if (settings.pretokenized) return withVerbatim(splitAtSpaces, () => []);
  const language = await loadLanguage(settings.language);
  const letters = new LetterCase(settings.language);
  const steps = [unifyPunctuation, ...language.steps];
  if (settings.tokenizer === 'web1t') steps.push(...language.web1tSteps);
  if (settings.numbers === 'digits') steps.push(language.readNumbers);
  // It shortens texts, which other steps cut by their length.
  steps.push(dropJoiners);
  const tokenize: Tokenizer = (line) => {
    const normalized = normalize(line);
    const text = language.convert(normalized.text);
    let tokens = scan(text, language.segment);
    for (const step of steps) tokens = step(tokens, text);
    if (settings.case === 'lower') for (const token of tokens) token.text = letters.lower(token.text);
    return withClauseSpaces(restoreRanges(tokens, normalized.edits), line);
  };
  const keeping = settings.patentSymbols
    ? withVerbatim(withPatentSymbols(tokenize), findPatentPlaceholders, findPatentTechnical)
    : withVerbatim(tokenize, findPlaceholders, findTechnical);
  return (line, keep) => joinValues(keeping(line, keep), line, keep);
}
