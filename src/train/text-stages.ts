import type { Sequences } from '../base/sequences.ts';
import { type Artifact, read } from '../jobs/artifact.ts';
import type { Stages } from '../jobs/stages.ts';
import { defineTask } from '../jobs/task.ts';
import { type FormShard, mergeForms, readForms } from '../text/forms.ts';
import { learnText } from '../text/learn.ts';
import type { TextSettings } from '../text/settings.ts';
import type { TextModelFields } from '../text/text-model.ts';
import { loadTokenizer } from '../text/tokenizer.ts';

const SHARD_CHARACTERS = 250_000;

export const tokenizeShard = defineTask(
  import.meta.url,
  'tokenizeShard',
  async ({ settings, text }: { settings: TextSettings; text: Artifact<{ lines: string[] }> }) => ({
    forms: readForms(await loadTokenizer(settings), read(text).lines),
  }),
);

interface LearnArgs {
  settings: TextSettings;
  shards: Artifact<FormShard>[];
  lineCounts: number[];
}

function* readEach(shards: readonly Artifact<FormShard>[]): Iterable<FormShard> {
  for (const shard of shards) yield read(shard);
}

export const learnTextModel = defineTask(
  import.meta.url,
  'learnTextModel',
  async ({ settings, shards, lineCounts }: LearnArgs) => {
    const { model, lines } = await learnText(settings, mergeForms(readEach(shards)));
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

function cutIntoShards(lines: readonly string[]): string[][] {
  const shards: string[][] = [];
  let characters = Infinity;
  for (const line of lines) {
    if (characters >= SHARD_CHARACTERS) {
      shards.push([]);
      characters = 0;
    }
    shards[shards.length - 1].push(line);
    characters += line.length + 1;
  }
  return shards;
}

/** Learns one side's text model from all of `texts`, and gives each as word ids, a sequence for each line. */
export async function prepareText(
  stages: Stages,
  title: string,
  settings: TextSettings,
  texts: readonly (readonly string[])[],
): Promise<{ model: Artifact<TextModelFields>; texts: Artifact<Sequences>[] }> {
  const parts = texts.flatMap(cutIntoShards);
  return stages.stage(title, parts.length + 1, async (stage) => {
    const shards = await stage.map(
      tokenizeShard,
      parts.map((lines) => ({ settings, text: stages.put('lines', { lines }) })),
    );
    const outputs = await stage.run(learnTextModel, {
      settings,
      shards: shards.map(({ forms }) => forms),
      lineCounts: texts.map((lines) => lines.length),
    });
    return { model: outputs.model, texts: texts.map((_, text) => outputs[`text${text}`]) };
  });
}
