import { Translator } from 'tsuji/browser';

const status = document.querySelector('[role=status]');
const [source, target] = document.querySelectorAll('textarea');

try {
  const translator = await Translator.load('model');
  const { from, to } = translator.manifest;
  status.textContent = `Translating from ${from} to ${to}. Nothing that you type leaves this page.`;
  source.disabled = false;
  source.addEventListener('input', () => (target.value = translator.translate(source.value)));
} catch (error) {
  status.textContent = error.message;
}
