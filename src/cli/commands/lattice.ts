import { Command, Option } from 'commander';

import { formatCn } from '../../formats/lattices/cn.ts';
import type { LatticeFormat, LatticeOptions } from '../../formats/lattices/index.ts';
import { formatPlf } from '../../formats/lattices/plf.ts';
import { bestPath, type Graph, labelsOf, prune, toConfusionNetwork } from '../../lattice/graph.ts';
import { addLatticeOptions, nonNegativeNumber, readSoundLattices } from '../lattice-options.ts';
import { encodingOption } from '../options.ts';
import { printLines } from '../output.ts';

const WRITERS = {
  plf: formatPlf,
  cn: (graph: Graph<string>) => formatCn(toConfusionNetwork(graph)),
  text: (graph: Graph<string>) => labelsOf(bestPath(graph)).join(' '),
};

interface Options extends LatticeOptions {
  inputFormat: LatticeFormat;
  to: keyof typeof WRITERS;
  beam?: number;
}

export const latticeCommand: Command = addLatticeOptions(new Command('lattice'))
  .description("convert or prune a recogniser's lattices, or print their best paths")
  .argument('[file]', 'lattices to read, or - for standard input', '-')
  .addOption(
    new Option('--to <format>', 'write lattices, confusion networks or best paths')
      .choices(Object.keys(WRITERS))
      .default('plf'),
  )
  .option('--beam <x>', 'keep only arcs on paths within x of the best, in natural logs', nonNegativeNumber)
  .addOption(encodingOption())
  .action(async (file: string, options: Options) => {
    const write = WRITERS[options.to];
    const { inputFormat, beam } = options;
    for await (const graphs of readSoundLattices(file, inputFormat, options)) {
      await printLines(graphs.map((graph) => write(beam === undefined ? graph : prune(graph, beam))));
    }
  });
