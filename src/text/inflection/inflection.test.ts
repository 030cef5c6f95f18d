import { describe, expect, it } from 'vitest';
import { articleBefore } from './articles.ts';
import { GRAMMARS } from './grammars.ts';
import { Inflection, PLURAL } from './inflection.ts';

const formsOf = (language, phrase) => Inflection.of(language).formsOf(phrase.split(' '));

describe('inflection', () => {
  it.each(Object.entries(GRAMMARS))(
    '%s has the same cases in every paradigm',
    (_, { nouns, adjectives = [] }) => {
      const sizes = [...nouns, ...adjectives].flatMap((paradigm) =>
        paradigm.split(' | ').map((half) => half.split(' ').length),
      );
      expect(new Set(sizes).size).toBe(1);
    },
  );

  it.each([
    ['en', 'access token', 'access tokens'],
    ['en', 'point of entry', 'points of entry'],
    ['en', 'Child', 'Children'],
    ['en', 'URL', 'URLs'],
    ['en', 'directory', 'directories'],
    ['en', 'software', 'software'],
    ['it', 'carta di credito', 'carte di credito'],
    ['it', 'disco rigido', 'dischi rigidi'],
    ['es', 'conexión segura', 'conexiones seguras'],
    ['fr', 'réseau local', 'réseaux locaux'],
    ['pt', 'cartão de crédito', 'cartões de crédito'],
  ])('makes the regular plural of %s %s', (language, singular, plural) => {
    const regular = formsOf(language, singular).filter(
      ({ isRegular, number }) => isRegular && number & PLURAL,
    );
    expect(regular.map(({ words }) => words.join(' '))).toEqual([plural]);
  });

  it.each([
    ['de', 'Verzeichnis', ['Verzeichnisses', 'Verzeichnissen'], ['Verzeichniser']],
    ['de', 'Farbverlauf', ['Farbverlaufs', 'Farbverläufe'], ['Färbverlaufe']],
    ['de', 'Wörterbuch', ['Wörterbücher'], []],
    ['de', 'Anschluss', ['Anschlüsse'], []],
    ['de', 'Druck', ['Drucks'], ['Drucker']],
    ['de', 'gemeinsamer Ordner', ['gemeinsamen Ordners', 'gemeinsame Ordner'], ['gemeinsamer Ordners']],
    ['ru', 'список', ['списка', 'списками'], []],
    ['ru', 'папка', ['папок', 'папке'], []],
    ['ru', 'жёсткий диск', ['жёсткого диска', 'жёстких дисков'], ['жёсткого дисков']],
    ['ru', 'имя файла', ['имени файла', 'имена файла'], ['имя файлы']],
    ['pl', 'dysk twardy', ['dysku twardego'], ['dysku twardy']],
  ])('declines %s %s', (language, phrase, right, wrong) => {
    const forms = formsOf(language, phrase).map(({ words }) => words.join(' '));
    expect(forms[0]).toBe(phrase);
    expect(forms).toEqual(expect.arrayContaining(right));
    expect(forms.filter((form) => wrong.includes(form))).toEqual([]);
  });

  it.each([
    ['en', 'a', 'access', 'an'],
    ['en', 'an', 'user', 'a'],
    ['en', 'a', 'SQL', 'an'],
    ['en', 'an', 'USB', 'a'],
    ['en', 'a', 'hour', 'an'],
    ['en', 'a', 'update', 'an'],
    ['en', 'the', 'hour', 'the'],
    ['it', 'il', 'schermo', 'lo'],
    ['fr', 'la', 'imprimante', "l'"],
  ])('fits %s %s to %s', (language, word, next, right) =>
    expect(articleBefore(word, next, language)).toBe(right),
  );
});
