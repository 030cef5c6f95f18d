import { each, type Grammar } from './grammar.ts';

export const russian: Grammar = {
  nouns: [
    '- а у - ом/ем е | ы/и/а ов/ей/ев ам ы/и/а ами ах',
    ...each('к ц л', 'о# #а #у о# #ом #е | #ы/#и #ов #ам #ы/#и #ами #ах'),
    ...each('к ц л', 'е# #а #у е# #ом #е | #ы/#и #ов #ам #ы/#и #ами #ах'),
    'й я ю й ем е/и | и ев ям и ями ях',
    'ь я/и ю/и ь ем/ём/ью е/и | и ей ям и ями ях',
    'ень ня ню ень нем/нём не | ни ней ням ни нями нях',
    'а ы/и е у ой/ей е | ы/и - ам ы/и ами ах',
    'ка ки ке ку кой ке | ки ок/ек кам ки ками ках',
    'йка йки йке йку йкой йке | йки ек йкам йки йками йках',
    'я и е/и ю ей е/и | и й/ь/ей ям и ями ях',
    'мя мени мени мя менем мени | мена мен/мён менам мена менами менах',
    'о а у о ом е | а - ам а ами ах',
    ...each('л н', '#о #а #у #о #ом #е | #а е#/о# #ам #а #ами #ах'),
    'е я/а ю/у е ем е/и | я/а й/ей/- ям/ам я/а ями/ами ях/ах',
    'ые ых ым ые ыми ых | ые ых ым ые ыми ых',
  ],
  adjectives: [
    'ый ого ому ый ым ом | ые ых ым ые ыми ых',
    'ой ого ому ой ым ом | ые ых ым ые ыми ых',
    'ая ой ой ую ой ой | ые ых ым ые ыми ых',
    'ое ого ому ое ым ом | ые ых ым ые ыми ых',
    ...each('к г х', '#ий #ого #ому #ий #им #ом | #ие #их #им #ие #ими #их'),
    ...each('к г х ш', '#ой #ого #ому #ой #им #ом | #ие #их #им #ие #ими #их'),
    ...each('к г х', '#ая #ой #ой #ую #ой #ой | #ие #их #им #ие #ими #их'),
    ...each('к г х ш', '#ое #ого #ому #ое #им #ом | #ие #их #им #ие #ими #их'),
    ...each('н ж ч ш щ', '#ий #его #ему #ий #им #ем | #ие #их #им #ие #ими #их'),
    ...each('ж ч ш щ', '#ая #ей #ей #ую #ей #ей | #ие #их #им #ие #ими #их'),
    'яя ей ей юю ей ей | ие их им ие ими их',
    'ее его ему ее им ем | ие их им ие ими их',
  ],
  head: 'agreeing',
};

export const ukrainian: Grammar = {
  nouns: [
    '- а/у у/ові - ом/ем і/у | и/і ів ам и/і ами ах',
    'ок ка/ку ку ок ком ку | ки ків кам ки ками ках',
    'ь я/ю/і ю/і ь ем/ю і | і ів/ей ям і ями ях',
    'ій ю/я ю ій єм ї | ї їв ям ї ями ях',
    'ість ості ості ість істю ості | ості остей остям ості остями остях',
    'а и/і і у ою/ею і | и/і -/ь ам и/і ами ах',
    'ка ки ці ку кою ці | ки ок кам ки ками ках',
    'я і/ї/я і/ї/ю ю/я ею/єю/ям і/ї | і/ї/я й/ь ям і/ї/я ями ях',
    'ння ння нню ння нням нні | ння нь нням ння ннями ннях',
    'о а у о ом і | а - ам а ами ах',
    'е я ю е ем і | я ів ям я ями ях',
  ],
  adjectives: ['ий ого ому ий им ому', 'а ої ій у ою ій', 'е ого ому е им ому'].map(
    (singular) => `${singular} | і их им і ими их`,
  ),
  head: 'agreeing',
};

export const polish: Grammar = {
  nouns: [
    '- a/u owi - em/iem ie/u/ze | y/i/e ów/y/i om y/i/e ami ach',
    'ek ka/ku kowi ek kiem ku | ki ków kom ki kami kach',
    't tu towi t tem cie | ty tów tom ty tami tach',
    'ść ści ści ść ścią ści | ści ści ściom ści ściami ściach',
    'a y/i ie/i/y ę ą ie/i/y | y/i/e -/i om y/i/e ami ach',
    'ka ki ce kę ką ce | ki ek kom ki kami kach',
    'ta ty cie tę tą cie | ty t tom ty tami tach',
    'o a u o em/iem ie/u | a - om a ami ach',
    'e a u e em u | a -/i om a ami ach',
    'nie nia niu nie niem niu | nia ń niom nia niami niach',
  ],
  adjectives: [
    ...each('n w ł t d cz', '#y #ego #emu #y #ym #ym | #e #ych #ym #e #ymi #ych'),
    ...each('n w ł', '#a #ej #ej #ą #ą #ej | #e #ych #ym #e #ymi #ych'),
    ...each('n w ł', '#e #ego #emu #e #ym #ym | #e #ych #ym #e #ymi #ych'),
  ],
  head: 'agreeing',
  trailingAdjectives: true,
};

export const czech: Grammar = {
  nouns: [
    '- u/a/e/i u/i/ovi - u/ě/i/e em/í | y/e/i/é ů/í ům/ím/em y/e/i ech/ích y/i/emi/mi',
    'ek ku ku ek ku kem | ky ků kům ky cích ky',
    'a y ě/e u ě/e ou | y - ám y ách ami',
    'ka ky ce ku ce kou | ky ek kám ky kách kami',
    'e e i i/e i í/em | e í/- ím e ích emi/i',
    'o a u o ě/e/u em | a - ům a ech y',
    'í í í í í ím | í í ím í ích ími',
  ],
  adjectives: [
    'ý ého ému ý ém ým | é ých ým é ých ými',
    'á é é ou é ou | é ých ým é ých ými',
    'é ého ému é ém ým | á ých ým á ých ými',
  ],
  head: 'agreeing',
};
