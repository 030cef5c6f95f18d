/** Which passages an office file labels as another language than the source's. */
import { sum } from '../../base/lists.ts';
import { isOtherLanguage, type Segment } from '../document.ts';
import { isText, type Labels, type Piece, type StyledText } from './pieces.ts';
import { scriptOf } from './target.ts';

/** The name of the style that all others rest on. */
export const DEFAULT_STYLE = '';
/** The commonest label is taken for the program's default, unless this share of the text has the source's. */
const LEAST_OWN_SHARE = 0.2;
const WORDS = /\p{L}(?:.*[\p{L}\p{M}])?/gu;
const TWO_WORDS = /\S\s+\S|\p{Ideographic}.*\p{L}/u;

interface Passage {
  text: string;
  label?: string;
}

export class Languages {
  private readonly styles = new Map<string, { labels: Labels; parent?: string }>();
  private readonly paragraphs: { segment: Segment; runs: (StyledText | undefined)[]; style?: string }[] = [];

  addStyle(name: string, labels: Labels, parent?: string): void {
    if (!this.styles.has(name)) this.styles.set(name, { labels, parent });
  }

  addParagraph(segment: Segment, pieces: Piece[], style?: string): void {
    this.paragraphs.push({
      segment,
      style,
      runs: pieces.map((piece) => (isText(piece) ? piece : undefined)),
    });
  }

  /** Sets the segments' `foreign`, once all styles are known. */
  mark(from: string): void {
    const read = this.paragraphs.map(({ runs, style }) => this.passagesOf(runs, style));
    const lengths = new Map<string | undefined, number>();
    for (const { text, label } of read.flat()) lengths.set(label, (lengths.get(label) ?? 0) + text.length);
    const others = new Set<string | undefined>(
      [...lengths.keys()].filter((label) => isOtherLanguage(label, from)),
    );
    const own = sum(Array.from(lengths, ([label, length]) => (others.has(label) ? 0 : length)));
    const most = Math.max(...lengths.values());
    if (own < LEAST_OWN_SHARE * sum([...lengths.values()]))
      for (const [label, length] of lengths) if (length === most) others.delete(label);

    this.paragraphs.forEach(({ segment }, at) => {
      const foreign = read[at].filter(({ label }) => others.has(label)).map(({ text }) => text);
      if (foreign.length === 0) return;
      // One word among others is a loan or a name, and often a spell checker's guess.
      const passages =
        foreign.length === read[at].length
          ? segment.source.flatMap((inline) => (typeof inline === 'string' && inline.match(WORDS)) || [])
          : foreign.filter((text) => TWO_WORDS.test(text));
      if (passages.length > 0) segment.foreign = passages;
    });
  }

  /** The stretches that have one look and one language, from their first letter to their last. */
  private passagesOf(runs: (StyledText | undefined)[], paragraphStyle = DEFAULT_STYLE): Passage[] {
    const passages: Passage[] = [];
    runs.forEach((run, at) => {
      if (!run) return;
      const last = runs[at - 1]?.style.key === run.style.key ? passages.at(-1) : undefined;
      const label = /\p{L}/u.test(run.text) ? this.labelOf(run, paragraphStyle) : last?.label;
      if (last && last.label === label) last.text += run.text;
      else passages.push({ text: run.text, label });
    });
    return passages.flatMap(
      ({ text, label }) => text.match(WORDS)?.map((words) => ({ text: words, label })) ?? [],
    );
  }

  private labelOf({ text, style }: StyledText, paragraphStyle: string): string | undefined {
    const script = scriptOf(text);
    const names = [...(style.names ?? []), paragraphStyle, DEFAULT_STYLE];
    let label = style.labels?.[script];
    // A damaged file's styles may rest on each other.
    for (const seen = new Set<string>(); !label && names.length > 0;) {
      const name = names.shift() as string;
      const named = seen.has(name) ? undefined : this.styles.get(name);
      seen.add(name);
      label = named?.labels[script];
      if (named?.parent) names.unshift(named.parent);
    }
    return label?.split('-')[0].toLowerCase();
  }
}
