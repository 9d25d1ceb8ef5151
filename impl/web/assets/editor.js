// One configuration file as a form and as raw text. While one side has changes, the other is locked.
import { h, say } from './ui.js';

/** Gives the editor's element, and a function for its changes: {set}, {text} or null. */
export function editor({ settings, text }, onchange) {
  const fields = settings.filter(({ key }) => say(`key.${key}`, {}, '')).map(field);
  const form = h('fieldset.stack', {}, fields.map(({ element }) => element));
  const raw = h('textarea', { value: text, spellcheck: false, ariaLabel: say('raw'), placeholder: say('raw.empty') });
  const numbers = h('pre.muted', { ariaHidden: true });
  const number = () => numbers.replaceChildren(raw.value.split('\n').map((_, i) => i + 1).join('\n'));
  raw.onscroll = () => (numbers.scrollTop = raw.scrollTop);
  number();
  const unedited = raw.value; // a text area has its own idea of line ends

  function changes() {
    const changed = fields.filter(({ control, value }) => control.value.trim() !== value.trim());
    if (changed.length > 0) return { set: Object.fromEntries(changed.map(({ key, control }) => [key, control.value.trim() || null])) };
    return raw.value === unedited ? null : { text: raw.value };
  }

  function oninput() {
    const now = changes();
    raw.disabled = now?.set !== undefined;
    form.disabled = now?.text !== undefined;
    number();
    onchange(now);
  }

  const element = h('div.editor', { oninput },
    h('section.card.padded.stack', {}, h('h3', {}, say('form')), form),
    h('section.card.padded.stack.raw', {}, h('h3', {}, say('raw')), h('div', {}, numbers, raw)));
  return { element, changes };
}

// A field holds what WSL reads. What the file says besides is told under it.
function field({ key, value, written, choices }) {
  const fallback = say(`key.${key}.default`);
  const option = (choice) => h('option', { value: choice }, say(`choice.${choice}`, {}, choice));
  const control = choices
    ? h('select', {}, h('option', { value: '' }, fallback), choices.map(option))
    : h('input', { placeholder: fallback, spellcheck: false, autocomplete: 'off' });
  Object.assign(control, { id: key, value: value ?? '' });
  const element = h('div.field', {},
    h('label', { htmlFor: key }, say(`key.${key}`)), control, h('small', {}, say(`key.${key}.text`)),
    value === null && written !== undefined && h('small.unread', {}, say('unread', { written })));
  return { key, value: value ?? '', control, element };
}

/** Draws a unified diff, without its two lines of file names. */
export function diffView(diff) {
  const line = (text) => h({ '+': 'ins', '-': 'del', ' ': 'span' }[text[0]] ?? 'span.muted', {}, text);
  return h('pre.diff', { tabIndex: 0 }, diff.replace(/\n$/, '').split('\n').slice(2).map(line));
}
