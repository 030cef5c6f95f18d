/** What the markers of USFM 3 mean to a translation. */

export type MarkerKind =
  /** Starts a chapter, or a verse. Its number is part of it. */
  | 'chapter'
  | 'verse'
  /** Starts a paragraph, a line of poetry or a cell, in which a verse may go on. */
  | 'body'
  /** Starts a title, a heading or an introduction, which is part of no verse. */
  | 'heading'
  /** Starts a paragraph that is not translated, such as the book's code or a remark. */
  | 'kept paragraph'
  /** Styles the words up to its end marker. */
  | 'style'
  /** Encloses what is not translated, such as another number for the verse. */
  | 'kept span'
  /** Encloses a note or a figure, whose text is no part of the sentence round it. */
  | 'note';

const KINDS: [MarkerKind, string][] = [
  ['chapter', 'c'],
  ['verse', 'v'],
  [
    'body',
    'p m po pr cls pmo pm pmc pmr pi mi nb pc ph b q qr qc qm lh li lf lim tr tc tcr tcc th thr thc pb',
  ],
  ['kept paragraph', 'id ide usfm sts rem restore cp periph'],
  [
    'style',
    'add bk dc k nd ord pn png addpn qs qac qt sig sls tl wj em bd it bdit no sc sup w rb jmp lik liv litl iqt ndx',
  ],
  ['kept span', 'ca va vp cat fm fv pro rq ior xt wg wh wa'],
  ['note', 'f fe ef x ex fig'],
];
const KIND_OF = new Map(KINDS.flatMap(([kind, names]) => names.split(' ').map((name) => [name, kind])));

/** Nothing for a heading, or for a marker that the standard lacks. Levels and columns do not matter: `\q2`, `\tc1-2`. */
export const kindOf = (name: string): MarkerKind | undefined => KIND_OF.get(name.replace(/[\d-]+$/, ''));

/** The parts of a note run up to the next part. These hold words, and the others references. */
export const WORDED_PARTS = new Set('ft fq fqa fk fl fp fdc xq xk xta'.split(' '));
export const REFERRING_PARTS = new Set('fr fw xo xop xt xot xnt xdc'.split(' '));
