import { Fragment, type VNode } from 'preact';
import { Bars } from '../shared/bars.tsx';
import type { ViewProps } from '../shared/client.ts';
import { counted, percent, whole } from '../shared/format.ts';
import { languageName, languagePair } from '../shared/language.ts';
import { Card } from '../shared/parts.tsx';
import { Curve } from './curve.tsx';
import { Quality } from './quality.tsx';

const LEFT_OUT: Partial<Record<string, string>> = {
  untranslated: 'Not translated',
  fuzzy: 'Marked as drafts',
};

const metricOf = ({ metrics }: { metrics: object }): string => Object.keys(metrics).join(' + ').toUpperCase();

function Facts({ facts }: { facts: [label: string, value: number | string][] }): VNode {
  return (
    <dl class="facts figures">
      {facts.map(([label, value], at) => (
        <Fragment key={at}>
          <dt>{label}</dt>
          <dd>{typeof value === 'number' ? whole(value) : value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

function Tuning({ title, scores, metric }: { title: string; scores: number[]; metric: string }): VNode {
  const hint =
    scores.length > 0
      ? `${metric} on the dev set: ${scores[0].toFixed(2)} at the start, ${Math.max(...scores).toFixed(2)} at best.`
      : 'Not tuned: it has the weights that it started with.';
  return (
    <Card title={title} hint={hint}>
      {scores.length > 0 && <Curve scores={scores} />}
    </Card>
  );
}

export function ReportView(props: ViewProps): VNode {
  const { name, summary, corrections, terms } = props.model;
  const { from, to, recipe, training, vocabulary, rules, languageModels } = summary;
  const { skipped, leftOut = {}, dev, curve, rerankCurve } = training;
  const lastCurve = rerankCurve.length > 0 ? rerankCurve : curve;
  const lastTuning = (rerankCurve.length > 0 && recipe.rerank?.tuning) || recipe.tuning;
  const tiles = {
    'Training pairs': whole(training.pairs),
    [`Dev ${metricOf(lastTuning)}`]: lastCurve.length > 0 ? Math.max(...lastCurve).toFixed(1) : '–',
    Rules: rules.map(whole).join(' + '),
    Size: `${(summary.bytes / 1e6).toFixed(1)} MB`,
  };
  return (
    <div class="column">
      <h2>
        <bdi>{name}</bdi>
      </h2>
      <p class="hint">
        {languagePair(summary)}, by the recipe {summary.recipeName} with {recipe.search.type} search. Written
        by tsuji {summary.writtenBy}.
      </p>
      <Quality {...props} />
      <dl class="tiles">
        {Object.entries(tiles).map(([label, value]) => (
          <div key={label} class="card">
            <dt class="hint">{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <div class="cards">
        <Card title="Data">
          <Facts
            facts={[
              [`${languageName(from)} vocabulary`, vocabulary.source],
              [`${languageName(to)} vocabulary`, vocabulary.target],
              [dev.heldOut ? 'Pairs held out for tuning' : 'Dev sentences', dev.sentences],
              ['Monolingual lines', training.monolingualLines.map(whole).join(' + ') || 0],
              ['Dictionary entries', training.dictionaryEntries],
              ['Word links that cross', percent(training.reordering)],
              ...languageModels.map(({ order, ngrams }): [string, string] => [
                `Language model of order ${order}`,
                counted(ngrams, 'n-gram'),
              ]),
              ['Corrections in use', corrections],
              ['Glossary terms', terms],
            ]}
          />
        </Card>
        <Card
          title="Skipped pairs"
          hint={`These were left out of training.${training.leftOut ? '' : ' This model has no record of untranslated units and drafts.'}`}
        >
          <Facts
            facts={[
              ...Object.entries(leftOut).map(([reason, count]): [string, number] => [
                LEFT_OUT[reason] ?? `Not paired: ${reason}`,
                count,
              ]),
              ['One side is empty', skipped.empty],
              [`Longer than ${recipe.corpus.maxLength} words`, skipped.tooLong],
              ['The sides differ too much in length', skipped.mismatched],
            ]}
          />
        </Card>
        <Tuning title="Tuning" scores={curve} metric={metricOf(recipe.tuning)} />
        <Card title="Weights">
          <Bars values={summary.weights} />
        </Card>
        {recipe.rerank && (
          <>
            <Tuning
              title="Tuning of the second pass"
              scores={rerankCurve}
              metric={metricOf(recipe.rerank.tuning)}
            />
            <Card title="Weights of the second pass">
              <Bars values={summary.rerankWeights} />
            </Card>
          </>
        )}
      </div>
    </div>
  );
}
