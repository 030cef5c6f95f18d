/** The closed classes, whose forms are few enough to list and too short to tell by their shape. */
import type { Analysis } from './analysis.ts';
import { ARTICLE, CONJUNCTIONS, listOf, PREPOSITIONS, PRONOUNS } from './letters.ts';

const BARE = listOf(`
  انا انت انتم انتما انتن نحن هو هي هما هم هن هنا هناك هنالك هكذا لا لم لن قد لقد سوف هل بل او ام ثم اذ اذا اذن
  لو لولا الا اما انما كما لما مما عما فيما بينما عندما بعدما حينما كلما ربما طالما مهما لماذا كيف اين متى كم كي
  لكي لذا حتى منذ نعم بلى كلا يا ايها فقط ايضا ابدا جدا معا الان ليس ليست لست لسنا ليسوا اليس كان كانا كانت كانوا كنت كنا`);
const AFTER_PREPOSITION = listOf(`
  هذا هذه هذان هذين هاتان هاتين هؤلاء ذلك تلك ذاك اولئك الذي التي الذين اللذان اللذين اللتان اللتين اللاتي اللواتي
  الله ماذا اي اية`);
const AFTER_B_OR_L = listOf('ما من ان كل بعض نفس غير دون مثل حيث');
const BEFORE_PRONOUN = listOf(`
  في من عن على الى لدى مع عند بعد قبل بين حول تحت فوق امام خلف ضد دون نحو مثل غير كل بعض نفس ايا ان لكن لعل ليت`);
const BEFORE_NI = listOf('ان لكن لعل ليت');
/** These look like a conjunction and a function word, but are more often words of their own. */
const LOOKALIKES = new Set(listOf('فهم فهما فهمه ولي فلك فكل وكلي فام فاي فاما فعلي'));

/** The stem and the pronoun as they are written together. */
function join(stem: string, pronoun: string): string {
  const bound = stem.replace(/ى$/, 'ي');
  const merges = pronoun === 'ي' ? bound.endsWith('ي') : pronoun === 'نا' && ['من', 'عن'].includes(stem);
  return (merges ? bound.slice(0, -1) : bound) + pronoun;
}

function listForms(): Map<string, Analysis> {
  const forms = new Map<string, Analysis>();
  // Where two readings are spelt alike, the one listed first holds.
  const add = (preposition: string, stem: string, pronoun = ''): void => {
    let written = pronoun ? join(stem, pronoun) : stem;
    if (preposition === 'ل' && stem.startsWith(ARTICLE)) written = written.slice(stem[2] === 'ل' ? 2 : 1);
    for (const conjunction of CONJUNCTIONS) {
      const proclitics = conjunction + preposition;
      const word = proclitics + written;
      if (forms.has(word) || LOOKALIKES.has(word)) continue;
      const place = { stemStart: proclitics.length, stemEnd: word.length - pronoun.length };
      forms.set(word, {
        kind: 'name',
        proclitics,
        prefix: '',
        stem,
        ending: '',
        pronoun,
        ...place,
        prior: 1,
      });
    }
  };
  const pronouns = [...PRONOUNS, 'ي'];
  for (const stem of [...BARE, ...AFTER_PREPOSITION, ...AFTER_B_OR_L, ...BEFORE_PRONOUN]) add('', stem);
  for (const stem of AFTER_PREPOSITION) for (const preposition of PREPOSITIONS) add(preposition, stem);
  for (const stem of AFTER_B_OR_L) for (const preposition of ['ب', 'ل']) add(preposition, stem);
  for (const stem of ['ب', 'ل']) for (const pronoun of pronouns) add('', stem, pronoun);
  for (const stem of BEFORE_PRONOUN) {
    const prepositions =
      stem === 'ان' ? PREPOSITIONS : AFTER_B_OR_L.includes(stem) && stem !== 'من' ? ['ب', 'ل'] : [];
    for (const preposition of ['', ...prepositions]) {
      for (const pronoun of BEFORE_NI.includes(stem) ? [...pronouns, 'ني'] : pronouns)
        add(preposition, stem, pronoun);
    }
  }
  return forms;
}

let forms: Map<string, Analysis> | undefined;

export function functionWord(word: string): Analysis | undefined {
  return (forms ??= listForms()).get(word);
}
