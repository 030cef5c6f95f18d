import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fakeTranslator } from '../../../test/support/fake-translator.ts';
import { isCode, pairTags, writeInlines } from '../../text/frame/inline.ts';
import { findAccelerator } from '../../text/frame/accelerators.ts';
import { cutChoices } from '../../text/frame/icu.ts';
import { translateMessage } from './message.ts';
import { holdsMarkup, translateMarkup } from './plain.ts';

const run = (text, options = {}, fake = {}) =>
  writeInlines(translateMessage([text].flat(), fakeTranslator(fake), options).inlines);
const inOrder = { order: (words) => words };

describe('tags', () => {
  test.each([
    ['a <b><i>red</i></b> <u>car</u>', '<u>CAR</u> <b><i>RED</i></b> A'],
    ['<b>a <i>red</i> car.</b>', '<b>CAR <i>RED</i> A.</b>'],
    ['a <b>R</b>ed car', 'CAR <b>RED</b> A'],
    ['<b> a car </b>', '<b> CAR A </b>'],
    ['a <b>red<br>old</b> car', '<b>RED A<br>CAR OLD</b>'],
    ['open <file> now', 'NOW <file> OPEN'],
    ['a **red old** car', 'CAR **OLD RED** A'],
    ['a **{n} red** car', 'CAR **RED {n}** A'],
    ['a \x1b[1m\x1b[31mred old\x1b[0m car', 'CAR \x1b[1m\x1b[31mOLD RED\x1b[0m A'],
    ['a %<red%> car', 'CAR %<RED%> A'],
  ])('%s', (source, expected) => expect(run(source)).toBe(expected));

  test.each([
    ['a 10<sup>3</sup> b', 'B 10<sup>3</sup> A'],
    ['a 1,5<g>3</g> b', 'B 1,5<g>3</g> A'],
    ['a C<sub>6</sub>H<sub>12</sub>O<sub>6</sub> b', 'B C<sub>6</sub>H<sub>12</sub>O<sub>6</sub> A'],
    ['a 1<sup>st</sup> b', 'B 1<sup>st</sup> A'],
    ['a book<sup><a>1</a></sup> b', 'B BOOK<sup><a>1</a></sup> A'],
    ['a <sup>7</sup>book b', 'B <sup>7</sup>BOOK A'],
    ['a book.<g>12</g>', 'BOOK A.<g>12</g>'],
    ['<sup>7</sup> a b', '<sup>7</sup> B A'],
    ['a book<sup>see note</sup>', 'BOOK A<sup>NOTE SEE</sup>'],
    ['<b>a name</b><i>Its value</i>', '<b>NAME A</b><i>VALUE ITS</i>'],
    ['a <0>b</0> <1/> c', 'C <1/> <0>B</0> A'],
  ])('each element of %s keeps its own contents', (source, expected) => expect(run(source)).toBe(expected));

  test.each([
    ['a \u2068%s\u2069 b', 'B \u2068%s\u2069 A'],
    ['a \u202b\u2066%1:%2\u2069\u202c b', 'B \u202b\u2066%1:%2\u2069\u202c A'],
  ])('isolates stay round the placeholder of %j', (source, expected) => expect(run(source)).toBe(expected));

  test('what a pair encloses is a zone, unless that is the whole line or cuts a word', () => {
    const zones = [];
    const explain = (line, frame) => {
      zones.push(frame.zones.map((zone) => line.slice(...zone)));
      return fakeTranslator().explain(line, frame);
    };
    translateMessage(['<p>- a <b> b <i><u>c d</u></i></b> <i>e</i>f<br>g <a>%s h</a></p>'], { explain });
    expect(zones.at(-1)).toEqual(['%s h']);
    expect(zones.flat()).toContain('c d');
    translateMessage(['<p>a <b>b <i><u>c d</u></i></b> <i>e</i>f</p>'], { explain });
    expect(zones.at(-1)).toEqual(['b c d', 'c d']);
  });

  test('a pair takes in one stranger, but not two', () => {
    const moving = (...places) => ({ order: (words) => places.map((at) => words[at]) });
    expect(run('<b>a b</b> c d', {}, moving(0, 2, 1, 3))).toBe('<b>A C B</b> D');
    expect(run('<b>a b</b> c d', {}, moving(0, 2, 3, 1))).toBe('<b>A</b> C D B');
  });

  test('a link whose word is dropped is not left empty', () => {
    expect(run('go <a>here</a> now', {}, { ...inOrder, say: (word) => (word === 'here' ? '' : word) })).toBe(
      'go <a>now</a>',
    );
  });

  test('a lone code is a word or clings to one', () => {
    const code = { role: 'unknown', markup: '@' };
    expect(run(['a ', code, ' b c'])).toBe('C B @ A');
    expect(run(['a b', code, ' c'])).toBe('C B@ A');
    expect(run(['a ', code, 'b c'])).toBe('C @B A');
    expect(run([code, 'a b.'])).toBe('@B A.');
  });

  test('whatever the translator does, codes come out once, pairs nest and fixed codes are not passed', () => {
    const part = fc.constantFrom(
      'a',
      'bc ',
      ' ',
      '\n',
      '. ',
      '  ',
      '語',
      'open',
      'open',
      'close',
      'close',
      'word',
      'mark',
      'unknown',
      'wall',
    );
    const parts = fc.array(fc.tuple(part, fc.nat(2), fc.nat(9)), { maxLength: 25, size: 'max' });
    fc.assert(
      fc.property(parts, fc.func(fc.nat(9)), (drawn, hash) => {
        const source = drawn.map(([kind, name, luck], at) =>
          /^[a-z]{4,}$/.test(kind)
            ? { role: kind, name: `${name}`, markup: `[${at}]`, fixed: luck === 0 }
            : kind,
        );
        const translator = fakeTranslator({
          say: (word) => (hash(word) < 2 ? '' : 'x'),
          order: (words) => words.toSorted((a, b) => hash(a.sourceRanges) - hash(b.sourceRanges)),
        });
        const { inlines } = translateMessage(source, translator);
        const [before, after] = [source.filter(isCode), inlines.filter(isCode)];
        const markups = (codes) => codes.map(({ markup }) => markup).sort();
        expect(markups(after)).toEqual(markups(before));
        expect(writeInlines(inlines)).not.toContain('\ufffc');
        const partners = pairTags(before);
        const open = [];
        for (const code of after.filter((code) => partners.has(code))) {
          if (code.role === 'open') open.push(code);
          else expect(open.pop()).toBe(partners.get(code));
        }
        for (const code of before.filter(({ fixed }) => fixed)) {
          const ahead = (codes) => markups(codes.slice(0, codes.indexOf(code)));
          expect(ahead(after)).toEqual(ahead(before));
        }
      }),
      { numRuns: 500 },
    );
  });

  test('deep nesting survives', () => {
    const deep = (word) => `${'<b>'.repeat(5000)}${word}${'</b>'.repeat(5000)}`;
    expect(run(deep('a'))).toBe(deep('A'));
  });
});

describe('directives', () => {
  test.each([
    ['%s has %d', '%2$d HAS %1$s'],
    ['%.*s at %m is %5lu', '%3$5lu IS %m AT %2$.*1$s'],
    ['%2$s or %1$s', '%1$s OR %2$s'],
    ['at %s:%d now', 'NOW %s:%d AT'],
    ['%d%% done', 'DONE %d%%'],
    ['see <a href="%s">this</a> for %d', 'FOR <a href="%s">THIS</a> SEE %d'],
  ])('%s', (source, expected) => expect(run(source, { formats: ['c'] })).toBe(expected));

  test('those that cannot be numbered keep their order, and their words', () => {
    expect(run('copy of %s goes to %d', { formats: ['python'] })).toBe('OF COPY %s TO GOES %d');
    expect(run('{} goes to {}')).toBe('{} TO GOES {}');
    expect(run('%(a)s to %(b)s', { formats: ['python'] })).toBe('%(b)s TO %(a)s');
  });

  test('what would read as one in a translation is escaped', () => {
    const say = (word) => ({ half: '50%', it: 'x%s' })[word] ?? word;
    expect(run('half it', { formats: ['c'] }, { ...inOrder, say })).toBe('50%% x%%s');
  });
});

describe('ICU', () => {
  test.each([
    [
      'You have {n, plural, =0 {no files} one {# file} other {<b>#</b> new files}} left',
      'HAVE YOU {n, plural, =0 {FILES NO} one {FILE #} other {FILES NEW <b>#</b>}} LEFT',
    ],
    [
      '{g, select, male {He} other {{n, plural, offset:1 one {it is} other {{who} and #}}}}',
      '{g, select, male {HE} other {{n, plural, offset:1 one {IS IT} other {# AND {who}}}}}',
    ],
    ['{user.g, select, non-binary {a b} 2 {c} 1 {d}}', '{user.g, select, non-binary {B A} 2 {C} 1 {D}}'],
    ['{{who}} has {n, plural, other {{{n}} a {} b}}', 'HAS {{who}} {n, plural, other {B {} A {{n}}}}'],
    ['{n, plural, other {{g, select, other {# a}}}}', '{n, plural, other {{g, select, other {A #}}}}'],
    ["😀 {n, plural, one {a '{' b} other {c d}}", "😀 {n, plural, one {B '{' A} other {D C}}"],
    ['a b {n, plural, one {c} other {d} e f', 'B A {n, plural, one {c} other {d} F E'],
  ])('%s', (source, expected) => expect(run(source)).toBe(expected));

  test('a choice may hold directives', () => {
    expect(run('{n, plural, one {%s a} other {b c}}', { formats: ['c'] })).toBe(
      '{n, plural, one {A %s} other {C B}}',
    );
  });

  test('apostrophes are read single, and written double where the message has them so', () => {
    const fake = { ...inOrder, space: '', say: (word) => word };
    const translator = fakeTranslator(fake);
    expect(translateMarkup("{n, plural, other {l''a}}", translator)).toBe("{n, plural, other {l''a}}");
    expect(translator.lines).toEqual(["l'a"]);
    expect(run("a''{0}''", { formats: ['java'] }, fake)).toBe("a''{0}''");
  });

  test('signs in a translation are quoted where they would be syntax', () => {
    const fake = { ...inOrder, say: (word) => ({ number: '#', brace: '}' })[word] ?? word };
    expect(run('number {n, plural, other {number brace}} {g, select, other {number}}', {}, fake)).toBe(
      "# {n, plural, other {'#' '}'}} {g, select, other {#}}",
    );
  });

  test('an apostrophe that is never closed quotes nothing', () => {
    const walls = cutChoices(["l'{x} {n, plural, other {a}}"]).filter(({ role }) => role === 'wall');
    expect(walls.map(({ markup }) => markup)).toEqual(['{n, plural, other {', '}}']);
  });

  test('cutting loses nothing, however broken the message', () => {
    const part = fc.constantFrom('{n, plural, one {', '} other {', '}}', ..."{}#'a 😀", {
      role: 'word',
      markup: '%s',
    });
    fc.assert(
      fc.property(fc.array(part, { maxLength: 12 }), (inlines) => {
        expect(writeInlines(cutChoices(inlines))).toBe(writeInlines(inlines));
      }),
    );
  });

  test('an apostrophe does not quote a placeholder', () => {
    expect(run('the {x}', {}, { ...inOrder, space: '', say: (word) => word.replace('the', "l'") })).toBe(
      'l’{x}',
    );
  });
});

describe('accelerators', () => {
  const label = (text, fake) =>
    run(text, { accelerator: findAccelerator([text], (word) => word === 'hidden') }, fake);
  test.each([
    ['Save _As', '_AS SAVE'],
    ['E&xit', 'E&XIT'],
    ['Show hi_dden', 'HI_DDEN SHOW'],
    ['Bad file_name', 'file_name BAD'],
    ['Call _exit', 'EXIT _ CALL'],
  ])('%s', (source, expected) => expect(label(source)).toBe(expected));

  test('a marker that is text in the translation is written twice', () => {
    expect(label('&Research', { say: () => 'R&D & &more' })).toBe('&R&&D && more');
  });

  test('a missing key gives way to another, or is appended', () => {
    expect(label('_Open', { say: () => 'Apri' })).toBe('_Apri');
    expect(label('_Open:', { say: (word) => word.replace('Open', '開く(_K)') })).toBe('開く(_O):');
    expect(label('開く(_O)', { say: () => 'Now open' })).toBe('Now _open');
  });
});

describe('layout', () => {
  test('edges, columns and deliberate breaks stay', () => {
    expect(run('\n  -a, --all    show all\tof it\nNext line\n\n')).toBe(
      '\n  -a, --all    ALL SHOW\tIT OF\nLINE NEXT\n\n',
    );
  });

  test('a wrapped sentence is translated whole and wrapped again', () => {
    expect(run('- aa bb cc\r\n  dd ee ff\r\n- gg hh', { layout: 'paragraph' })).toBe(
      '- FF EE DD\r\n  CC BB AA\r\n- HH GG',
    );
  });

  test('Japanese is joined without a space', () => {
    const translator = fakeTranslator();
    translateMessage([`${'語'.repeat(20)}\n語。`], translator, { layout: 'paragraph' });
    expect(translator.lines).toEqual([`${'語'.repeat(21)}。`]);
  });

  test('an empty translation leaves the source', () => expect(run('a b', {}, { say: () => '' })).toBe('a b'));
});

test('a plain line may hold markup', () => {
  const lines = ['a <b>c</b> d', '{n, plural, other {a b}}', 'open <file> or %s'];
  expect(lines.map(holdsMarkup)).toEqual([true, true, false]);
  expect(translateMarkup(lines[0], fakeTranslator())).toBe('D <b>C</b> A');
});
