import { expect, test } from 'vitest';
import { open, pptx, shape } from '../../../../test/support/office.ts';

const run = (text, attributes = '') => `<a:r><a:rPr${attributes}/><a:t>${text}</a:t></a:r>`;

test('a slide is written in the language and direction of the target', async () => {
  const bytes = pptx(
    shape(`<a:pPr algn="l"/>${run('Wel', ' lang="en-US" err="1"')}${run('come', ' dirty="0"')}`),
  );
  const { sources, saying } = await open(bytes, 'pptx', { to: 'ar' });
  expect(sources).toEqual(['Welcome']);
  expect(saying()['ppt/slide.xml']).toContain(`<a:pPr algn="r" rtl="1"/>${run('WELCOME', ' lang="ar-EG"')}`);
});

test('of a layout, only what a slide can show is read', async () => {
  const layout = [
    shape(run('Stock prompt'), '<p:ph type="title"/>'),
    shape(run('Own prompt'), '<p:ph hasCustomPrompt="1"/>'),
    shape(run('Footer'), '<p:ph type="ftr"/>'),
    shape(run('Motto')),
  ];
  const { sources } = await open(pptx('', ['slideLayout', 'p:sldLayout', layout.join('')]), 'pptx');
  expect(sources).toEqual(['Own prompt', 'Footer', 'Motto']);
});
