import { linkSync, symlinkSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { scratch } from '../../test/support/files.ts';
import { checkDestination, refuseOverwrite } from './destination.ts';

const LANGUAGES = { from: 'it', to: 'en' };

describe('refuseOverwrite', () => {
  it('knows an input under any name', () => {
    const path = scratch({ input: 'a', other: 'a' });
    symlinkSync('input', path('soft'));
    linkSync(path('input'), path('hard'));
    const writing = (name) => () => refuseOverwrite(path(name), [path('gone'), path('input')]);
    for (const name of ['input', 'soft', 'hard']) expect(writing(name)).toThrow(/would replace the input/);
    for (const name of ['other', 'new']) expect(writing(name)).not.toThrow();
  });

  it("knows a model's files under any name, even those that it lacks", () => {
    const path = scratch({ 'model/manifest.json': '{"kind": "tsuji-model"}', 'site/manifest.json': '{}' });
    symlinkSync('model', path('alias'));
    symlinkSync('alias/glossary.json', path('unborn'));
    symlinkSync('../team.jsonl', path('model/corrections.jsonl'));
    const writing = (name) => () => refuseOverwrite(path(name));
    for (const name of [
      'model/Glossary.JSON',
      'alias/manifest.json',
      'unborn',
      'model/corrections.jsonl',
      'model/lm-0123456789abcdef.bin',
    ])
      expect(writing(name), name).toThrow(/would replace the .* of the model .*model\./);
    for (const name of ['model/notes.txt', 'site/manifest.json', 'glossary.json'])
      expect(writing(name)).not.toThrow();
  });
});

describe('checkDestination', () => {
  const taught = (from, to) =>
    scratch({ 'corrections.jsonl': JSON.stringify({ time: '', from, to, pairs: [['a', 'b']] }) })();

  it.each([
    ['it', 'en', 'ita', 'en-GB'],
    ['zh_CN', 'pt-BR', 'zh-Hans', 'pt'],
  ])('lets %s-%s become %s-%s', (oldFrom, oldTo, from, to) => {
    expect(() => checkDestination(taught(oldFrom, oldTo), { from, to })).not.toThrow();
  });

  it.each([
    ['it', 'en', 'it', 'de'],
    ['en-US', 'en-GB', 'en-GB', 'en-US'],
    ['en', 'zh-CN', 'en', 'zh-Hant'],
  ])('does not let %s-%s become %s-%s', (oldFrom, oldTo, from, to) => {
    expect(() => checkDestination(taught(oldFrom, oldTo), { from, to })).toThrow(
      `a model from ${oldFrom} to ${oldTo}`,
    );
  });

  it("overlooks clutter, but not another program's manifest or a user's file", () => {
    const check = (files) => () => checkDestination(scratch(files)(), LANGUAGES);
    expect(check({ '.DS_Store': '', 'Thumbs.db': '', 'Desktop.ini': '', '._x': '' })).not.toThrow();
    expect(check({ 'manifest.json': '{"name": "site"}' })).toThrow('holds other files');
    expect(check({ '.DS_Store': '', '.bashrc': '' })).toThrow('holds other files');
  });
});
