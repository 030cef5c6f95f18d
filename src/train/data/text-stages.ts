import { UserError } from '../../base/errors.ts';
import type { LineList } from '../../base/lines.ts';
import { sum } from '../../base/lists.ts';
import type { Sequences } from '../../base/sequences.ts';
import { type Artifact, open, read, readEach } from '../../jobs/artifact.ts';
import type { Stage, Stages } from '../../jobs/stages.ts';
import { defineTask } from '../../jobs/task.ts';
import { type FormShard, mergeForms } from '../../text/tokens/forms.ts';
import { learnText } from '../../text/learn.ts';
import { readForms } from '../../text/tokens/read-forms.ts';
import type { TextSettings } from '../../text/settings.ts';
import type { TextModelFields } from '../../text/text-model.ts';
import { type ViewName, viewIds } from '../../text/views.ts';

const SHARD_CHARACTERS = 250_000;
/** Places in a text are numbered in 31 bits. */
const MOST_TOKENS = 2e9;

export type TextShard = Artifact<{ lines: string[] }>;

export const tokenizeShard = defineTask(
  import.meta.url,
  'tokenizeShard',
  async ({ settings, text }: { settings: TextSettings; text: TextShard }) => ({
    forms: await readForms(settings, read(text).lines),
  }),
);

interface LearnArgs {
  settings: TextSettings;
  shards: Artifact<FormShard>[];
  lineCounts: number[];
  entries: number;
}

export const learnTextModel = defineTask(
  import.meta.url,
  'learnTextModel',
  async ({ settings, shards, lineCounts, entries }: LearnArgs) => {
    if (sum(shards.map((shard) => open(shard).length('items'))) > MOST_TOKENS)
      throw new UserError(
        `the ${settings.language} text has over ${MOST_TOKENS / 1e9} billion tokens. Train on less of it`,
      );
    const { model, lines } = await learnText(settings, mergeForms(readEach(shards)), entries);
    const outputs: { model: TextModelFields; [text: `text${number}`]: Sequences } = { model };
    let first = 0;
    lineCounts.forEach((count, text) => {
      const starts = lines.starts.subarray(first, first + count + 1);
      outputs[`text${text}`] = {
        items: lines.items.subarray(starts[0], starts[count]),
        starts: starts.map((start) => start - starts[0]),
      };
      first += count;
    });
    return outputs;
  },
);

export function storeLines(stages: Stages, text: Iterable<string>): TextShard[] {
  const shards: TextShard[] = [];
  let lines: string[] = [];
  let characters = 0;
  for (const line of text) {
    lines.push(line);
    characters += line.length + 1;
    if (characters < SHARD_CHARACTERS) continue;
    shards.push(stages.put('lines', { lines }));
    [lines, characters] = [[], 0];
  }
  return lines.length > 0 ? [...shards, stages.put('lines', { lines })] : shards;
}

export function* linesOf(shards: readonly TextShard[]): Iterable<string> {
  for (const { lines } of readEach(shards)) yield* lines;
}

export async function tokenizeShards(
  stage: Stage,
  settings: TextSettings,
  parts: readonly TextShard[],
): Promise<Artifact<FormShard>[]> {
  const shards = parts.map((text) => ({ settings, text }));
  return (await stage.map(tokenizeShard, shards)).map(({ forms }) => forms);
}

/** Learns one side's text model from all of `texts`, and gives each as word ids, a sequence for each line. */
export async function prepareText(
  stages: Stages,
  title: string,
  settings: TextSettings,
  texts: readonly LineList[],
  entries = 0,
): Promise<{ model: Artifact<TextModelFields>; texts: Artifact<Sequences>[] }> {
  const parts = texts.flatMap((lines) => storeLines(stages, lines));
  return stages.stage(title, parts.length + 1, async (stage) => {
    const outputs = await stage.run(learnTextModel, {
      settings,
      shards: await tokenizeShards(stage, settings, parts),
      lineCounts: texts.map((lines) => lines.length),
      entries,
    });
    return { model: outputs.model, texts: texts.map((_, text) => outputs[`text${text}`]) };
  });
}

export const applyView = defineTask(
  import.meta.url,
  'applyView',
  async (args: { model: Artifact<TextModelFields>; text: Artifact<Sequences>; view: ViewName }) => {
    const ids = await viewIds(read(args.model), args.view);
    const { items, starts } = read(args.text);
    return { text: { items: items.map((word) => ids[word]), starts } };
  },
);

/** The same tokens in the same places, numbered so that those which look alike in the view share an id. */
export async function viewText(
  stages: Stages,
  model: Artifact<TextModelFields>,
  text: Artifact<Sequences>,
  view: ViewName,
): Promise<Artifact<Sequences>> {
  return view === 'surface' ? text : (await stages.run(applyView, { model, text, view })).text;
}
