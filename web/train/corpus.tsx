/** Files that hold pairs, as Train and Report take them. */
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { RequestOf, ResponseOf } from '../../src/server/api.ts';
import { call, checkUpload, type Server } from '../shared/client.ts';
import { DropZone } from '../shared/drop-zone.tsx';
import { counted } from '../shared/format.ts';
import { useLoaded } from '../shared/hooks.ts';
import { codeOf, languagePair } from '../shared/language.ts';
import { Card, Notes } from '../shared/parts.tsx';
import { Pairs } from '../views/pair-table.tsx';

const LABELS = { 'files[]': 'Memory', 'original[]': 'Original', 'translation[]': 'Translation' };
type Part = keyof typeof LABELS;
export type Corpus = Record<Part, File[]>;
export const NO_FILES: Corpus = { 'files[]': [], 'original[]': [], 'translation[]': [] };

/** How long typing must rest before the files are read again, in milliseconds. */
const READING_PAUSE = 500;
const SHOWN_PAIRS = 30;

type Sample = ResponseOf<'readPairs'>;

interface Settings {
  from: string;
  to: string;
  encoding: string;
}

interface Props {
  corpus: Corpus;
  onCorpus: (corpus: Corpus, dropped?: File[]) => void;
}

export function requestFor(
  server: Server,
  corpus: Corpus,
  { from, to, encoding }: Settings,
): Omit<RequestOf<'readPairs'>, 'count'> {
  checkUpload(Object.values(corpus).flat(), server);
  return { ...corpus, from: codeOf(from), to: codeOf(to), encoding };
}

/** Some of the pairs that the files hold, and never those of earlier files. */
export function useSample(
  server: Server,
  corpus: Corpus,
  settings: Settings,
  count = SHOWN_PAIRS,
): { sample?: Sample; error?: Error } {
  const question = useMemo(() => ({}), [corpus, ...Object.values(settings)]);
  const { value, error } = useLoaded(
    async (signal) => {
      if (Object.values(corpus).flat().length === 0) return undefined;
      return {
        question,
        ...(await call('readPairs', { signal, body: { ...requestFor(server, corpus, settings), count } })),
      };
    },
    [question],
    READING_PAUSE,
  );
  return { sample: value?.question === question ? value : undefined, error };
}

export function CorpusDrop({ title, corpus, onCorpus }: Props & { title: string }): VNode {
  const add =
    (part: Part) =>
    (dropped: File[]): void => {
      const others = corpus[part].filter((file) => dropped.every(({ name }) => name !== file.name));
      onCorpus({ ...corpus, [part]: [...others, ...dropped] }, dropped);
    };
  return (
    <>
      <DropZone
        title={title}
        hint=".tmx .xliff .po .tsv .csv .xlsx, or two text files that match line for line"
        onFiles={add('files[]')}
      />
      <div class="sides">
        <DropZone
          takesFolders
          title="Or drop an original…"
          hint="Documents or resource files"
          onFiles={add('original[]')}
        />
        <DropZone
          takesFolders
          title="…and its translation"
          hint="Their sentences are paired"
          onFiles={add('translation[]')}
        />
      </div>
    </>
  );
}

export function CorpusFiles({ corpus, onCorpus }: Props): VNode {
  // A folder stands for all its files.
  const topOf = ({ name }: File): string => name.split('/')[0];
  return (
    <ul class="chips" aria-label="Files">
      {(Object.keys(LABELS) as Part[]).flatMap((part) =>
        [...new Set(corpus[part].map(topOf))].map((name) => (
          <li key={part + name}>
            <span class="hint">{LABELS[part]}</span> <bdi>{name}</bdi>
            <button
              type="button"
              aria-label={`Leave out ${name}`}
              onClick={() =>
                onCorpus({ ...corpus, [part]: corpus[part].filter((file) => topOf(file) !== name) })
              }
            >
              ×
            </button>
          </li>
        )),
      )}
    </ul>
  );
}

export function SampleCard({ sample }: { sample?: Sample }): VNode {
  if (!sample) return <p class="empty">Reading the files…</p>;
  const { count, notes, pairs } = sample;
  const step = Math.ceil(pairs.length / SHOWN_PAIRS);
  return (
    <Card
      title="The pairs"
      hint={`${counted(count, 'pair')}, ${languagePair(sample)}. Check that these translate each other.`}
    >
      <Notes notes={notes.filter((note) => !note.startsWith('The first pair'))} />
      <Pairs rows={pairs.filter((_, at) => at % step === 0)} languages={sample} />
    </Card>
  );
}
