/** How good a model is: by its training's own trial, and on files that the user brings. */
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Evaluation, Example } from '../../src/report/evaluation.ts';
import {
  describeExposure,
  describeTraining,
  describeTrial,
  EXAMPLE_TITLES,
} from '../../src/report/plain-words.ts';
import { call, type ViewProps } from '../shared/client.ts';
import { counted } from '../shared/format.ts';
import { useActions } from '../shared/hooks.ts';
import { type Languages, scriptOf } from '../shared/language.ts';
import { plainWords } from '../shared/messages.ts';
import { Card, Flags, Problem } from '../shared/parts.tsx';
import { CorpusDrop, CorpusFiles, NO_FILES, SampleCard, useSample } from '../train/corpus.tsx';
import { FileProblem } from '../views/encoding.tsx';

/** From all over the files. */
const MOST_TESTED = 500;

function Sentences({ lines }: { lines: string[] }): VNode {
  return (
    <ul class="sentences">
      {lines.map((line) => (
        <li key={line}>{plainWords(line.trim())}</li>
      ))}
    </ul>
  );
}

function Case({ example, languages }: { example: Example; languages: Languages }): VNode {
  const { kind, source, translation, references, match, flags } = example;
  const target = scriptOf(languages.to);
  return (
    <dl class="facts">
      <dt>Source</dt>
      <dd {...scriptOf(languages.from)}>{source}</dd>
      <dt>Model</dt>
      <dd {...target}>
        {translation}
        <Flags flags={flags} />
      </dd>
      <dt>Yours</dt>
      <dd {...target}>{references[0]}</dd>
      {match && kind === 'match was better' && <dt>{match.similarity}% match</dt>}
      {match && kind === 'match was better' && <dd {...target}>{match.target}</dd>}
    </dl>
  );
}

function Outcome({ evaluation, languages }: { evaluation: Evaluation; languages: Languages }): VNode {
  return (
    <Card title="On your files" hint={`Of ${counted(evaluation.segments, 'segment')}:`}>
      <Sentences lines={[...describeTrial(evaluation), ...describeExposure(evaluation)]} />
      {Object.entries(EXAMPLE_TITLES).map(([kind, title]) => {
        const examples = evaluation.examples.filter((one) => one.kind === kind);
        return (
          examples.length > 0 && (
            <div key={kind} class="cases">
              <h4>{title}</h4>
              {examples.map((example, at) => (
                <Case key={at} {...{ example, languages }} />
              ))}
            </div>
          )
        );
      })}
    </Card>
  );
}

export function Quality({ server, model }: ViewProps): VNode {
  const { from, to, training } = model.summary;
  const [{ corpus, encoding }, setGiven] = useState({ corpus: NO_FILES, encoding: '' });
  const [tested, setTested] = useState<{ sample: unknown; evaluation: Evaluation }>();
  const { sample, error } = useSample(server, corpus, { from, to, encoding }, MOST_TESTED);
  const testing = useActions();
  const hasFiles = Object.values(corpus).flat().length > 0;
  const files = { corpus, onCorpus: (next: typeof corpus) => setGiven({ corpus: next, encoding: '' }) };
  const evaluation = sample && tested?.sample === sample ? tested.evaluation : undefined;
  const test = (): void =>
    testing.run(async () =>
      setTested({
        sample,
        evaluation: await call('evaluate', { model, body: { pairs: sample?.pairs ?? [] } }),
      }),
    );
  return (
    <>
      <Card title="How good it is">
        <Sentences lines={describeTraining(training)} />
      </Card>
      <details>
        <summary>Test it on a translation of your own, and read examples</summary>
        <div class="stack">
          <CorpusDrop title="Drop pairs that the model has not seen, or choose them" {...files} />
          {hasFiles && (
            <div class="card row spread">
              <CorpusFiles {...files} />
              <button class="primary" disabled={!sample || testing.busy} onClick={test}>
                {testing.busy ? 'Translating…' : 'Test the model'}
              </button>
            </div>
          )}
          <FileProblem error={error} onRetry={(chosen) => setGiven({ corpus, encoding: chosen })} />
          <Problem error={testing.error} />
          {evaluation ? (
            <Outcome evaluation={evaluation} languages={model.summary} />
          ) : (
            hasFiles && !error && <SampleCard sample={sample} />
          )}
        </div>
      </details>
    </>
  );
}
