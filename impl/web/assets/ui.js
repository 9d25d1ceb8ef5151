// What every page shares: words, routes, and the making of elements. Text only ever becomes text nodes.

const language = document.documentElement.lang;
const words = await (await fetch(`assets/${language}.json`)).json();

/** Gives a phrase with its {slots} filled, or the fallback if there is no such phrase. */
export function say(key, slots = {}, fallback = key) {
  return (words[key] ?? fallback).replace(/\{(\w+)\}/g, (slot, name) => slots[name] ?? slot);
}

async function request(address, options) {
  let answer;
  try {
    answer = await (await fetch(address, options)).json();
  } catch {
    answer = { error: { code: 'OFFLINE', message: say('offline') } };
  }
  if (answer.error) throw Object.assign(new Error(answer.error.message), { code: answer.error.code });
  return answer;
}

export const get = (route, params = {}) => request(`api/${route}?${new URLSearchParams(params)}`);
export const post = (route, params) =>
  request(`api/${route}`, { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(params) });

const present = (children) => children.flat().filter((child) => child || child === 0);

/** Makes an element, as in h('p.muted', {hidden: true}, 'text'). Children that are false are left out. */
export function h(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split('.');
  const element = Object.assign(document.createElement(name), properties);
  element.classList.add(...classes);
  element.append(...present(children));
  return element;
}

export const button = (label, onclick, kind = '', properties = {}) => h(`button${kind}`, { type: 'button', onclick, ...properties }, label);

/** Replaces an element's children. The keyboard's focus stays with the control of the same id. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.id;
  element.replaceChildren(...present(children));
  if (focused) document.getElementById(focused)?.focus();
}

/** Gives a function that runs a task and says whether a later one has begun meanwhile. */
export function latestOnly() {
  let latest;
  return () => {
    const own = (latest = Symbol());
    return () => own === latest;
  };
}

/** Repeats a task while an element is in sight. */
export function poll(element, milliseconds, task) {
  const again = async () => {
    if (!document.hidden && element.checkVisibility()) await task();
    setTimeout(again, milliseconds());
  };
  setTimeout(again, milliseconds());
}

export const spinner = (text) => h('div.row', { role: 'status' }, h('span.spinner'), h('span.muted', {}, text));
export const loading = (text = say('loading')) => h('div.state', {}, spinner(text));
export const state = (title, text, ...controls) => h('div.state', {}, h('h2', {}, title), text && h('p', {}, text), controls);
export const statusOf = ({ state }) => h('span', { className: `status ${state}` }, say(`state.${state}`, {}, state));

const headline = (error) => say(`error.${error.code}`, {}, say('error'));

export function notice(kind, title, details, ...controls) {
  const text = h('div.grow', {}, h('strong', {}, title), [details].flat().map((detail) => detail && h('p', {}, detail)));
  return h(`div.notice.row.${kind}`, { role: kind === 'error' ? 'alert' : 'status' }, text, controls);
}

export const errorNotice = (error, ...controls) => notice('error', headline(error), error.message, ...controls);

/** Explains why a view is empty. A stopped distro gets the button that starts it. */
export function failure(error, distro, retry) {
  if (error.code !== 'DISTRO_STOPPED') return state(headline(error), error.message, button(say('retry'), retry));
  const stopped = state(say('stopped', { distro }), say('stopped.text'), button(say('start'), start, '.primary'));
  async function start() {
    fill(stopped, spinner(say('work.start', { distro })));
    await post('admin', { action: 'start', distro }).then(retry, (cause) => stopped.replaceWith(failure(cause, distro, retry)));
  }
  return stopped;
}

/** Explains a list of distros that has none to work with, and otherwise gives nothing. */
export function noDistros({ supported, hint }, distros, retry) {
  if (distros.length > 0) return null;
  return state(say(supported ? 'none' : 'unsupported'), supported ? say('none.text') : hint, button(say('refresh'), retry));
}

export const forProjects = (distros) => distros.filter((distro) => !distro.utility);

/** Asks in a dialog, and gives whether the user agreed. */
export function confirm({ title, body, verb, danger }) {
  const agree = button(verb, () => dialog.close('yes'), danger ? '.primary.danger' : '.primary');
  const cancel = button(say('cancel'), () => dialog.close());
  const dialog = h('dialog', { ariaLabel: title }, h('div.stack', {}, h('h2', {}, title), body, h('footer.row', {}, cancel, agree)));
  dialog.onkeydown = (event) => {
    if (event.key !== 'Enter' || event.isComposing || !event.target.matches('input')) return;
    event.preventDefault();
    agree.click();
  };
  document.body.append(dialog);
  dialog.showModal();
  (dialog.querySelector('input') ?? (danger ? cancel : agree)).focus();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === 'yes');
    };
  });
}

export function size(bytes) {
  const unit = Math.min(4, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  return `${Number((bytes / 1024 ** unit).toFixed(1))} ${['B', 'KiB', 'MiB', 'GiB', 'TiB'][unit]}`;
}

/** Writes seconds in the two largest units. */
export function duration(seconds) {
  const parts = [['day', seconds / 86400], ['hour', (seconds / 3600) % 24], ['minute', (seconds / 60) % 60], ['second', seconds % 60]];
  const first = parts.findIndex(([unit, amount]) => amount >= 1 || unit === 'second');
  const write = ([unit, amount]) => Math.floor(amount).toLocaleString(language, { style: 'unit', unit, unitDisplay: 'narrow' });
  return parts.slice(first, first + 2).map(write).join(' ');
}

export async function copy(text, control) {
  await navigator.clipboard.writeText(text);
  control.textContent = say('copied');
  setTimeout(() => (control.textContent = say('copyPath')), 1500);
}
