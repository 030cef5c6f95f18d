import { Translator } from 'tsuji/browser';

const status = document.querySelector('[role=status]');
const [source, target] = document.querySelectorAll('textarea');

try {
  const translator = await Translator.load('model');
  const { from, to } = translator.manifest;
  status.textContent = `Translating from ${from} to ${to}. Nothing that you type leaves this page.`;
  source.disabled = false;
  // Only the lines that have changed are translated again.
  let known = new Map();
  source.addEventListener('input', () => {
    const lines = source.value.split('\n');
    known = new Map(lines.map((line) => [line, known.get(line) ?? translator.translate(line)]));
    target.value = lines.map((line) => known.get(line)).join('\n');
  });
} catch (error) {
  status.textContent = error.message;
}
