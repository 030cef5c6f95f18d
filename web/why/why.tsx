import type { VNode } from 'preact';
import type { ModelInfo } from '../../src/server/api.ts';
import type { Translation } from '../../src/translate/output/translation.ts';
import { Bars } from '../shared/bars.tsx';
import { percent, signed } from '../shared/format.ts';
import { scriptOf } from '../shared/language.ts';
import { Card } from '../shared/parts.tsx';
import { allPhrases } from '../translate/runs.ts';
import type { Segment } from '../translate/use-segments.ts';
import { Alignment } from './alignment.tsx';
import type { Selecting } from './drawing.ts';
import { Evidence } from './evidence.tsx';
import { LatticeDrawing } from './lattice.tsx';
import { Tree } from './tree.tsx';

function SecondPass({ translation, language }: { translation: Translation; language: string }): VNode {
  const { text, reranking } = translation;
  if (!reranking) return <p class="hint">It changed nothing.</p>;
  return (
    <>
      <dl class="facts">
        <dt>The first pass chose</dt>
        <dd {...scriptOf(language)}>{reranking.instead}</dd>
        <dt>The second took its number {reranking.rank}</dt>
        <dd {...scriptOf(language)}>{text}</dd>
      </dl>
      <Bars values={reranking.gains} />
    </>
  );
}

export function Why({ model, segment, ...given }: Selecting & { model: ModelInfo; segment: Segment }): VNode {
  const { translation, weights, arcs } = segment;
  const { phrases, features, score, confidence } = translation;
  const { summary } = model;
  const all = allPhrases(phrases);
  const selected = all.find((phrase) => phrase === given.selected) ?? all.at(0);
  const drawing = { ...given, selected, phrases, languages: summary };
  const shares = Object.entries(features).map(([name, value]) => [name, value * weights[name]] as const);
  const isStored = shares.every(([, share]) => share === 0);
  return (
    <section class="why" aria-labelledby="why">
      <h2 id="why">
        Why this translation <span class="hint">{percent(confidence)} confidence</span>
      </h2>
      <div class="cards">
        {arcs && (
          <Card
            wide
            title="Input lattice"
            hint="The bold path was translated. Dashes show where the recogniser preferred another."
          >
            <LatticeDrawing arcs={arcs} language={summary.from} />
          </Card>
        )}
        {summary.recipe.search.type === 'chart' ? (
          <Card
            wide
            title="Tree of rules"
            hint="In the order of the source. A circled number is a gap, filled by a rule below."
          >
            <Tree {...drawing} />
          </Card>
        ) : (
          <Card wide title="Phrase alignment">
            <Alignment {...drawing} />
          </Card>
        )}
        {selected && <Evidence model={model} phrase={selected} />}
        <Card
          title="Each feature's share"
          hint={isStored ? 'A stored translation is not scored.' : `They sum to the score, ${signed(score)}.`}
        >
          <Bars values={Object.fromEntries(shares)} />
        </Card>
        {summary.recipe.rerank && !isStored && (
          <Card wide title="Second pass">
            <SecondPass translation={translation} language={summary.to} />
          </Card>
        )}
      </div>
    </section>
  );
}
