/** What must stay beside a number. */
import type { SourceToken } from '../../../memory/glossary.ts';
import { NUMERAL } from '../../../text/frame/notation.ts';
import type { Range, Token } from '../../../text/tokens/token.ts';
import { QUALIFIER } from '../../../text/writing/signs.ts';
import type { LineZone } from './zones.ts';

/** A symbol of a unit follows its number in every language. */
const UNIT =
  /^(?:[kMGTmμnc](?:[gmlLsWVAB]|Wh|Ah|Hz|i?B|bit|bps|Pa|J|cal)[23]?|Ki?B|[gmhslLWV]|m[23]|Hz|dB|px|pt|[dp]pi|mph|lbs?|oz|ft|min|rpm|fps|mcg|IU|Nm|psi|[ap]\.m\.|pm|[AP]M|°[CF]?)$/;
/** These stand before a number in some languages, and after it in others. */
export const SIGN = /^(?:[\p{Sc}%‰]|EUR|USD|GBP|CHF|JPY|CNY)$/u;
const IS_NUMERAL = new RegExp(`^[-−]?${NUMERAL}$`, 'u');

export const isUnit = (text: string): boolean => UNIT.test(text) || SIGN.test(text);

export const isQuantity = (token: Token | undefined): token is Token =>
  !!token &&
  !token.verbatim &&
  (token.value ? token.value !== 'code' && token.value !== 'date' : IS_NUMERAL.test(token.text));

function withUnit(tokens: SourceToken[], at: number, knows: (word: string) => boolean): LineZone | undefined {
  const [before, token, after] = [tokens[at - 1] as SourceToken | undefined, tokens[at], tokens.at(at + 1)];
  const leadingSign = before && !before.isUnit && SIGN.test(before.text) ? before : undefined;
  const unit = leadingSign ?? (after && isUnit(after.text) ? after : undefined);
  // An unknown word is most likely what the number counts, and no rule says where it goes.
  if (!unit)
    return after && /^[\p{Ll}\p{Lo}]+$/u.test(after.text) && !knows(after.text)
      ? { range: [token.start, after.end], leads: true, trails: false }
      : undefined;
  unit.isUnit = true;
  const scale = unit.text === '°' && /^[CFcf]$/.test(tokens[at + 2]?.text) ? tokens[at + 2] : undefined;
  if (scale) scale.isUnit = true;
  const range: Range = leadingSign ? [unit.start, token.end] : [token.start, (scale ?? unit).end];
  return { range, leads: !SIGN.test(unit.text), trails: !!scale, isTight: true };
}

/** A number stays with its unit, its signs, and the words that spell it out: thirty (30). */
export function quantityZones(tokens: SourceToken[], knows: (word: string) => boolean): LineZone[] {
  return tokens.flatMap((token, at): LineZone[] => {
    if (!isQuantity(token)) return [];
    const [twoBefore, before, after] = [-2, -1, 1].map(
      (step) => tokens[at + step] as SourceToken | undefined,
    );
    if (
      before?.text === '(' &&
      after?.text === ')' &&
      twoBefore &&
      (twoBefore.spells ?? twoBefore.text) === token.text
    )
      return [{ range: [twoBefore.start, after.end], leads: false, trails: true }];
    const zone = withUnit(tokens, at, knows);
    const isQualified = before && QUALIFIER.test(before.text) && !(twoBefore?.end === before.start);
    const zones = zone ? [zone] : [];
    if (isQualified && before.end === token.start)
      zones.push({
        range: [before.start, zone?.range[1] ?? token.end],
        leads: true,
        trails: false,
        isTight: true,
      });
    return zones;
  });
}
