import { each, type Grammar, plurals } from './grammar.ts';

const romance = (nouns: string[], links: string): Grammar => ({
  nouns,
  head: 'first',
  links,
  isRegular: true,
});

export const italian: Grammar = romance(
  plurals(
    'o:i a:e e:i io:i/ii co:chi/ci ico:ici/ichi go:ghi/gi ca:che ga:ghe cia:ce/cie gia:ge/gie ' +
      'ema:emi/eme amma:ammi/amme ista:isti/iste uomo:uomini uovo:uova file:file ware:ware mouse:mouse foto:foto auto:auto video:video',
  ),
  'di del dello della dei degli delle a al da dal in con su per d dell all',
);

export const spanish: Grammar = romance(
  [
    ...plurals('-:s'),
    ...each('d j l n r y', '# | #es'),
    ...plurals('z:ces ón:ones án:anes én:enes s:s és:eses ín:ines'),
    ...plurals('imagen:imágenes origen:orígenes margen:márgenes volumen:volúmenes orden:órdenes'),
  ],
  'de del a al en con por para sin',
);

export const portuguese: Grammar = romance(
  [
    ...plurals('-:s ão:ões/ães/ãos m:ns al:ais el:éis vel:veis ol:óis il:is/eis s:s'),
    ...each('r z', '# | #es'),
  ],
  'de do da dos das a ao em no na com por para sem',
);

export const french: Grammar = romance(
  [...plurals('-:s al:aux/als vail:vaux'), ...each('au eu', '# | #x'), ...each('s x z', '# | #')],
  'de du des d à au aux en par pour sur sans avec',
);

export const catalan: Grammar = romance(
  plurals('-:s a:es ca:ques ga:gues ça:ces ja:ges ó:ons í:ins s:sos x:xos ç:ços'),
  'de del dels d a al en amb per',
);
