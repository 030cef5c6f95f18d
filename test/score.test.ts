import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { VERSION } from '../src/base/version.ts';
import { tsuji } from './support/cli.ts';
import { scratch } from './support/files.ts';

const GOOD = 'The cat sat on the mat.\n'.repeat(20);
const path = scratch({ good: GOOD, bad: 'A cat sat on the rug.\n'.repeat(20), zh: '我是学生。\n' });

describe('tsuji score', () => {
  it('prints BLEU and chrF with their signatures', () => {
    expect(tsuji(['score', '-', path('good')], gzipSync(GOOD))).toEqual({
      status: 0,
      stderr: '',
      stdout:
        `BLEU|nrefs:1|case:mixed|eff:no|tok:13a|smooth:exp|version:tsuji-${VERSION} = 100.00 ` +
        '100.0/100.0/100.0/100.0 (BP = 1.000 ratio = 1.000 hyp_len = 140 ref_len = 140)\n' +
        `chrF2|nrefs:1|case:mixed|eff:yes|nc:6|nw:0|space:no|version:tsuji-${VERSION} = 100.00\n`,
    });
  });

  it('passes its options on, and writes JSON', () => {
    const options = [
      '--metrics',
      'chrF,nist',
      '--lowercase',
      '--no-punctuation',
      '--tokenize',
      'none',
      '--json',
    ];
    const { stdout } = tsuji(['score', '-', path('bad'), path('good'), ...options], GOOD.toUpperCase());
    expect(JSON.parse(stdout)).toMatchObject([
      { metric: 'chrf', score: 100 },
      { metric: 'nist', signature: `nrefs:2|case:lc|punct:no|tok:none|version:tsuji-${VERSION}` },
    ]);
  });

  it('matches synonyms only when asked, and stems by language', () => {
    const meteor = (...options) =>
      tsuji(['score', '-', path('good'), '--metrics', 'meteor', ...options], GOOD.replaceAll('mat', 'mats'));
    expect(meteor().stdout).toMatch(/match:exact\+stem\|.* = 94\.43/);
    expect(meteor('--language', 'sw').stdout).toMatch(/match:exact\|.* = 76\.07/);
    const flags = ['--metrics', 'meteor', '--synonyms'];
    const { stdout } = tsuji(['score', '-', path('good'), ...flags], GOOD.replaceAll('cat', 'guy'));
    expect(stdout).toMatch(/match:exact\+stem\+wordnet-3\.1\|.* = 94\.43/);
  });

  it('chooses the tokeniser for text without spaces, unless one is named', () => {
    expect(tsuji(['score', path('zh'), path('zh')]).stdout).toContain('|tok:zh|');
    expect(tsuji(['score', path('zh'), path('zh'), '--tokenize', '13a']).stdout).toContain('|tok:13a|');
  });

  it('refuses files of unequal length', () => {
    const { status, stdout, stderr } = tsuji(['score', '-', path('good')], 'a\nb\n');
    expect([status, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(/^tsuji: standard input has 2 lines but .*good has 20 lines.*\n$/);
  });
});

describe('tsuji compare', () => {
  const files = [path('bad'), path('good'), path('bad'), '--reference', path('good')];

  it('gives a verdict on each system', () => {
    const lines = tsuji(['compare', ...files, '--samples', '99', '--seed', '7']).stdout.split('\n');
    expect(lines[0]).toContain('BLEU|nrefs:1|bs:99|seed:7|');
    expect(lines[1]).toMatch(/bad .* baseline$/);
    expect(lines[2]).toMatch(/good 100\.00 ± 0\.00 .* p = 0\.0100 {2}better$/);
    expect(lines[3]).toMatch(/p = 1\.0000 {2}not significant$/);
  });

  it('knows that a lower TER is better', () => {
    expect(tsuji(['compare', ...files, '--metrics', 'ter']).stdout).toMatch(
      /good +0\.00 .* -33\.33 .* better\n/,
    );
  });

  it('takes several references, and writes JSON', () => {
    const systems = JSON.parse(tsuji(['compare', ...files, '--reference', path('bad'), '--json']).stdout);
    expect(systems[1]).toMatchObject({
      file: path('good'),
      scores: [{ score: 100, p: 1 }, { metric: 'chrf' }],
    });
  });
});
