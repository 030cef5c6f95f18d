// Piscina loads its entry with `require`, and Node aborts the whole process if a thread is ended while it
// requires an ES module. So this one file is CommonJS.
module.exports = async (call: import('./worker.ts').Call): Promise<unknown> =>
  ((await import(call.worker)) as typeof import('./worker.ts')).answer(call);
