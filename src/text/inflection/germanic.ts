import { each, type Grammar, plurals } from './grammar.ts';

export const english: Grammar = {
  nouns: [
    ...plurals('-:s'),
    ...each('s information ware equipment advice feedback knowledge data sheep series', '# | #'),
    ...each('ss us ias x z ch sh', '# | #es'),
    ...each('b c d f g h k l m n p r s t v x z', '#y | #ies'),
    ...each('tato mato hero echo veto', '# | #es'),
    ...plurals('sis:ses lf:lves life:lives wife:wives knife:knives leaf:leaves thief:thieves quiz:quizzes'),
    ...plurals('man:men human:humans child:children person:people/persons foot:feet tooth:teeth mouse:mice'),
    ...plurals('index:indexes/indices vertex:vertices trix:trices pendix:pendices criterion:criteria'),
  ],
  head: 'last',
  links: 'of for to in on at by with from',
  isRegular: true,
  isGenderless: true,
};

export const german: Grammar = {
  nouns: [
    '- s/es/en - - | e/en/¨e e/en/¨e en/¨en e/en/¨e',
    ...each('a i o u y ing ink ool eam ob ount out get ail', '# #s # # | #s #s #s #s'),
    'e e/en/ens e/en e/en | en en en en',
    ...each('el er', '# #s # # | #/#n/¨# #/#n/¨# #n/¨#n #/#n/¨#'),
    ...each('en lein', '# #s # # | #/¨# #/¨# #/¨# #/¨#'),
    ...each('is us', '# #ses # # | #se #se #sen #se'),
    'in in in in | innen innen innen innen',
    ...each('i e tr b', '#um #ums #um #um | #en #en #en #en'),
    ...each('us a o', '# # # # | en en en en'),
    ...each('al ip', '# #s # # | #ien #ien #ien #ien'),
    'ex exes ex ex | izes izes izes izes',
    ...each('bild feld kind lied licht gesicht schild geld kleid brett', '# # # # | #er #er #ern #er'),
    ...each(
      'buch blatt land wort haus rand mann fach loch dach glas gut rad band amt volk wald schloss tum',
      '# # # # | ¨#er ¨#er ¨#ern ¨#er',
    ),
  ],
  adjectives: ['er/e en en/em en', 'e en/er en/er e', 'es/e en en/em es/e'].map(
    (singular) => `${singular} | e/en en/er en e/en`,
  ),
  head: 'agreeing',
  joinsCompounds: true,
  capitalizesNouns: true,
};

export const dutch: Grammar = {
  nouns: [
    ...plurals("-:en/s/'s e:en/es ie:ies/ieën heid:heden s:zen f:ven um:a"),
    ...each('b d f g k l m n p r s t', '# | ##en'),
    ...['a', 'e', 'o', 'u'].flatMap((vowel) => each('d g k l m n p r t', `${vowel}${vowel}# | ${vowel}#en`)),
  ],
  head: 'last',
  links: 'van voor met in op',
  joinsCompounds: true,
};

/** The definite form stands in the place of a case. */
const scandinavian = (nouns: string[]): Grammar => ({
  nouns,
  head: 'last',
  links: 'av af för for med i på till til',
  joinsCompounds: true,
});

export const danish: Grammar = scandinavian([
  '- en/et/a | -/er/e erne/ene/ne',
  'e en/et/a | er erne/ene',
  'el len/let/elen | ler lerne/lene',
  ...each('m n p t k l s g', '# ##en/##et | ##er/##e ##erne/##ene'),
]);

export const swedish: Grammar = scandinavian([
  '- en/et/n/t | -/er/ar/r/n erna/arna/rna/na/en',
  'a an | or orna',
  'e en/et | ar/er/en arna/erna/ena',
  ...each('l r n', 'e# e#n/#et | #ar/#er #arna/#erna'),
]);
