/** Gettext's `Plural-Forms`: how many forms a language has, and a C expression that picks one for a number. */
import pluralForms from 'plural-forms';
import { range } from '../../base/lists.ts';
import { primaryLanguage } from '../../text/languages/language-code.ts';
import { havePlaceholdersAlike } from './plural-categories.ts';

export interface PluralForms {
  count: number;
  formOf(n: number): number;
}

type Formula = (n: number) => number;
type Operator = (a: number, b: number) => number | boolean;

/** From the loosest to the tightest. */
const OPERATORS: Partial<Record<string, Operator>>[] = [
  { '||': (a, b) => !!(a || b) },
  { '&&': (a, b) => !!(a && b) },
  { '==': (a, b) => a === b, '!=': (a, b) => a !== b },
  { '<': (a, b) => a < b, '<=': (a, b) => a <= b, '>': (a, b) => a > b, '>=': (a, b) => a >= b },
  { '+': (a, b) => a + b, '-': (a, b) => a - b },
  { '*': (a, b) => a * b, '/': (a, b) => Math.trunc(a / b), '%': (a, b) => a % b },
];
/** Where the library differs from `msginit`, or gives a rule that gettext cannot read. */
const CORRECTIONS = new Map([
  ['fr', 'nplurals=2; plural=(n > 1);'],
  ['ga', 'nplurals=3; plural=n==1 ? 0 : n==2 ? 1 : 2;'],
  ['jv', 'nplurals=2; plural=(n != 0);'],
  ['pt-br', 'nplurals=2; plural=(n > 1);'],
  ['sl', 'nplurals=4; plural=(n%100==1 ? 0 : n%100==2 ? 1 : n%100==3 || n%100==4 ? 2 : 3);'],
  ['tr', 'nplurals=2; plural=(n != 1);'],
]);

/** The header's value for a language, if it is known. */
export function pluralFormsOf(code: string): string | undefined {
  const language = primaryLanguage(code);
  const corrected = CORRECTIONS.get(code.toLowerCase().replace('_', '-')) ?? CORRECTIONS.get(language);
  if (corrected || !pluralForms.hasLang(language)) return corrected;
  return `nplurals=${pluralForms.getNPlurals(language)}; plural=${pluralForms.getFormula(language)};`;
}

/** Nothing for a value that gettext could not use, such as a template's. */
export function parsePluralForms(value = ''): PluralForms | undefined {
  const [, count, expression] = /nplurals\s*=\s*([1-9]\d?)\s*;\s*plural\s*=([^;]{1,1000})/.exec(value) ?? [];
  const tokens: string[] = expression?.match(/\d+|\|\||&&|[=!<>]=|\S/g) ?? [];
  let valid = true;
  const take = (token: string): boolean => tokens[0] === token && !!tokens.shift();
  const need = (token: string): void => void (valid &&= take(token));

  function operand(): Formula {
    if (take('n')) return (n) => n;
    if (take('!'))
      return (
        (inner) => (n) =>
          Number(!inner(n))
      )(operand());
    if (take('(')) {
      const inner = choice();
      need(')');
      return inner;
    }
    const constant = Number(tokens.shift());
    valid &&= !Number.isNaN(constant);
    return () => constant;
  }
  function binary(level: number): Formula {
    if (level === OPERATORS.length) return operand();
    let formula = binary(level + 1);
    for (let operator; (operator = OPERATORS[level][tokens[0]]);) {
      tokens.shift();
      const [left, apply, right] = [formula, operator, binary(level + 1)];
      formula = (n) => Number(apply(left(n), right(n)));
    }
    return formula;
  }
  function choice(): Formula {
    const condition = binary(0);
    if (!take('?')) return condition;
    const yes = choice();
    need(':');
    const no = choice();
    return (n) => (condition(n) ? yes(n) : no(n));
  }

  const formOf = choice();
  return valid && tokens.length === 0 ? { count: Number(count), formOf } : undefined;
}

/** The whole numbers under 200 that a form serves. Without a rule there is a singular and a plural. */
export const numbersOf = (form: number, forms: PluralForms | undefined): number[] =>
  range(200).filter((n) => (forms?.formOf(n) ?? Number(n !== 1)) === form);

/** The message that each plural form is translated from. */
export function pluralSources(singular: string, plural: string, { count, formOf }: PluralForms): string[] {
  // Russian says 21 as it says 1, and there "one file" will not do for "%d files".
  const onlyOne = range(200).every((n) => n < 2 || formOf(n) !== formOf(1));
  const fits = onlyOne || (count > 1 && havePlaceholdersAlike(singular, plural));
  return range(count).map((form) => (fits && form === formOf(1) ? singular : plural));
}
