import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { pack, unpack } from '../../base/packed.ts';
import { cliticsOf, countCorrect } from './arabic/clitics.ts';
import { Counts } from './counts.ts';
import { learnSegmenter, loadSegmenter, SEGMENTER_TYPES, segmenterSchema, showPiece } from './index.ts';

/** Model-written. */
const TEXT = `
  كتاب الكتاب كتابه كتابي بالكتاب قلم القلم قلمك وقلم بيت البيت بيتها للبيت في بيتنا طريق الطريق بطريق
  سيارة السيارة سيارات السيارات سيارته مدرسة المدرسة بالمدرسة مدرستي لغة اللغة لغات اللغات
  اصدقاء الاصدقاء مستشفى المستشفى يذهب تذهب نذهب ذهب ذهبت ذهبوا سيذهب يسمع تسمع سمع سمعت يسمعه سمعوا
  يشرب تشرب شربت نشرب هاتف الهاتف هاتفه`;

function fieldsOf(type, text = TEXT, sources = {}) {
  const corpus = new Counts();
  for (const word of text.split(/\s+/)) corpus.add(word, 1);
  return learnSegmenter(type, { corpus, ...sources });
}

const learn = (...args) => loadSegmenter(unpack(pack(fieldsOf(...args))));
const show = (segmenter, word) =>
  segmenter
    .split(word)
    .map(({ text }) => showPiece(text))
    .join(' ');
const marked = (text) =>
  text.split(' ').map((word) => ({ word: word.replaceAll('+', ''), pieces: word.split('+') }));

describe.each(SEGMENTER_TYPES)('%s', (type) => {
  it.each([TEXT, ''])('covers any word with ranges that are not empty (corpus %#)', (text) => {
    const segmenter = learn(type, text);
    const unit = fc.constantFrom(...'الوفبكستينهمةىئءأر', 'ال', 'لل', 'ها', 'كتاب', 'على');
    const words = fc.oneof(
      { arbitrary: fc.string({ unit, minLength: 1, maxLength: 6 }), weight: 9 },
      { arbitrary: fc.string({ unit: 'binary', minLength: 1 }), weight: 1 },
    );
    fc.assert(
      fc.property(words, (word) => {
        const pieces = segmenter.split(word);
        const bounds = [0, ...pieces.map(({ end }) => end)];
        return (
          bounds.at(-1) === word.length &&
          pieces.every(({ text, start, end }, n) => text !== '' && start === bounds[n] && end > start)
        );
      }),
      { numRuns: 2000 },
    );
  });

  it('leaves other tokens alone', () => {
    const segmenter = learn(type);
    for (const word of ['Tom', '1,200', '__proto__', '+', 'ب+', 'وWiFi', '؟', 'و'.repeat(100_000)]) {
      expect(segmenter.split(word)).toEqual([{ text: word, start: 0, end: word.length }]);
    }
  });

  it('learns the same bytes every time', () => {
    expect(Buffer.from(pack(fieldsOf(type))).equals(Buffer.from(pack(fieldsOf(type))))).toBe(true);
  });
});

it('splits Han and kana into characters, and nothing else', () => {
  expect(show(learn('characters'), '𠮷野家のT恤2024コーヒー葛\u{e0100}')).toBe(
    '𠮷 野 家 の T 恤 2024 コ ー ヒ ー 葛\u{e0100}',
  );
});

describe('buckwalter', () => {
  const segmenter = learn('buckwalter');

  it.each([
    ['وبالقلم', 'و+ ب+ ال+ قلم'],
    ['للمدرسة', 'ل+ ال+ مدرس +ة'],
    ['للغة', 'ل+ ال+ لغ +ة'],
    ['سيارتك', 'سيار +ة +ك'],
    ['اصدقائي', 'اصدقاء +ي'],
    ['مستشفاه', 'مستشفى +ه'],
    ['سيشربون', 'س+ ي+ شرب +ون'],
    ['سمعوه', 'سمع +وا +ه'],
    ['أتسمعني', 'أ+ ت+ سمع +ني'],
    ['وعليهم', 'و+ على +هم'],
    ['منا', 'من +نا'],
    ['لله', 'ل+ الله'],
    ['فى', 'في'],
    ['والتلفزيون', 'و+ ال+ تلفزيون'],
    ['بنسلفانيا', 'بنسلفانيا'],
  ])('splits the unseen %s', (word, pieces) => expect(show(segmenter, word)).toBe(pieces));

  it('keeps the inflection of a common form', () => {
    const common = learn('buckwalter', TEXT + ' يذهب'.repeat(200));
    expect(['فسيذهب', 'تذهب'].map((word) => show(common, word))).toEqual(['ف+ س+ يذهب', 'ت+ ذهب']);
  });

  it('takes a form far commoner than its stem for a name', () => {
    const text = `${TEXT} سام السام سامة`;
    expect(show(learn('buckwalter', `${text} سامي`), 'سامي')).toBe('سام +ي');
    expect(show(learn('buckwalter', text + ' سامي'.repeat(500)), 'سامي')).toBe('سامي');
  });

  it('gives a prefix, a suffix and a word that are spelt alike an entry each', () => {
    const entries = [segmenter.split('كالبيت')[0], segmenter.split('بيتك')[1], segmenter.split('ك')[0]];
    expect(entries.map(({ text }) => text)).toEqual(['ك ', ' ك', 'ك']);
  });
});

describe('asvm', () => {
  it('learns from the corpus alone, and leaves the article and inflections on', () => {
    const segmenter = learn('asvm');
    expect(['بالقلم', 'مدرسته', 'للبيت', 'ذهبوا'].map((word) => show(segmenter, word))).toEqual([
      'ب+ القلم',
      'مدرسة +ه',
      'ل+ البيت',
      'ذهبوا',
    ]);
  });

  it('follows the conventions of its gold', () => {
    const others = 'و+قلم سمع كتاب+ه بيت';
    const split = learn('asvm', TEXT, { gold: marked(`س+يذهب س+يكتب س+يسمع ${others}`) });
    const kept = learn('asvm', TEXT, { gold: marked(`سيذهب سيكتب سيسمع ${others}`) });
    expect([show(split, 'سيشرب'), show(kept, 'سيشرب')]).toEqual(['س+ يشرب', 'سيشرب']);
  });
});

it.each([
  ['و+ب+ال+قلم', 'وب', ''],
  ['و+س+ي+كتب+ون+ها', 'وس', 'ها'],
  ['ب+ه', '', 'ه'],
  ['و+ل+ك', 'و', 'ك'],
  ['ال+هم', '', ''],
  ['ل+ل+بيت', 'ل', ''],
  ['سيار+ات', '', ''],
])('finds the clitics of %s', (word, proclitics, pronoun) => {
  expect(cliticsOf(marked(word)[0])).toEqual({ proclitics, pronoun });
});

it('counts a word as correct by its clitics alone', () => {
  expect(countCorrect(learn('words'), marked('ال+قلم سيار+ة و+قلم قلم+ه'))).toBe(2);
});

it('refuses files that a segmenter would not read', () => {
  const valid = (settings) => segmenterSchema.safeParse(settings).success;
  expect(valid({ type: 'asvm', gold: ['a'], dictionaries: 'b' })).toBe(true);
  expect(
    [{ type: 'buckwalter', gold: ['a'] }, { type: 'words', dictionaries: 'b' }, { type: 'x' }].some(valid),
  ).toBe(false);
});
