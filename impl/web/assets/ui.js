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
    answer = { error: { code: 'OFFLINE', message: say('offline'), translated: true } };
  }
  if (answer.error) throw Object.assign(new Error(answer.error.message), answer.error);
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

/** Makes a button, which takes no click while the work of an earlier one goes on. */
export function button(label, work, kind = '', properties = {}) {
  const control = h(`button${kind}`, { type: 'button', onclick, ...properties }, label);
  async function onclick() {
    if (control.ariaBusy) return;
    control.ariaBusy = true;
    try {
      await work();
    } finally {
      control.ariaBusy = null;
    }
  }
  return control;
}

// The second half of a double click, or a held Enter, would hit whatever the first has put in its place.
addEventListener('click', (event) => event.detail > 1 && event.target.closest('button') && event.stopPropagation(), true);
addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && !event.target.matches('textarea') && event.preventDefault(), true);

let parked = {}; // the element that holds the focus for a control that has gone, and that control's id

/** Gives the focus to the control that has an id, or else parks it on the nearest element that can take it. */
function refocus(id, near) {
  document.getElementById(id)?.focus({ preventScroll: true });
  for (let holder = near; holder && holder !== document.body && document.activeElement === document.body; holder = holder.parentElement) {
    if (holder.tabIndex < 0) holder.tabIndex = -1;
    holder.focus({ preventScroll: true });
    parked = { holder, id };
  }
}

/** Replaces an element's children. The keyboard's focus stays with the control of the same id, or else close by. */
export function fill(element, ...children) {
  const focused = document.activeElement;
  const affected = element.contains(focused) || focused === parked.holder;
  element.replaceChildren(...present(children));
  if (!affected) return;
  if (!focused.checkVisibility()) focused.blur();
  refocus(focused === parked.holder ? parked.id : focused.id, element);
}

/** Gives a value that outlasts a reload of the page. */
export function stored(name, initial) {
  const key = `gangway.${name}`;
  return {
    get value() { return JSON.parse(sessionStorage.getItem(key)) ?? initial; },
    set value(value) { sessionStorage.setItem(key, JSON.stringify(value)); },
  };
}

/** Takes off the quotes that Explorer's "Copy as path" adds. */
export const unquoted = (text) => text.trim().replace(/^"(.*)"$/, '$1');

/** Gives begin(), which marks the start of some work, and gives a function that says whether that is still the latest. */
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
const paragraphs = (texts) => [texts].flat().map((text) => text && h('p', {}, text));
export const state = (title, texts, ...controls) => h('div.state', {}, h('h2', {}, title), paragraphs(texts), controls);
export const table = (headings, rows) => h('table', {},
  h('tr', {}, headings.map((name) => h('th', {}, say(name)))), rows.map((cells) => h('tr', {}, cells.map((cell) => h('td', {}, cell)))));
export const statusOf = ({ state }) => h('span', { className: `status ${state}` }, say(`state.${state}`, {}, state));

export const headline = ({ code }) => say(`error.${code}`, {}, say('error'));

/** Words a problem of a configuration file, or gives its English message. */
export function problemText(problem) {
  const expected = problem.expected && say(`expected.${problem.expected}`, {}, say('expected.choice', problem));
  return [problem.line > 0 && say('line', problem), say(`problem.${problem.kind}`, { ...problem, expected }, problem.message)].filter(Boolean).join(' ');
}

/** Gives a failure's cause and remedy. Its message has both in English; other languages go by its reason, or else its code. */
export function explain({ code, message, reason, slots, translated }) {
  if (language === 'en' || translated) return [message];
  if (reason === 'problem') return [problemText({ ...slots, message }), say('unsaved')];
  if (reason) return [say(`reason.${reason}`, slots ?? {}, message)];
  return [say(`remedy.${code}`, {}, say('remedy')), h('small', {}, say('details', { message }))];
}

export function notice(kind, title, details, ...controls) {
  const text = h('div.grow', {}, h('strong', {}, title), paragraphs(details));
  return h(`div.notice.row.${kind}`, { role: kind === 'error' ? 'alert' : 'status' }, text, controls);
}

export const errorNotice = (error, ...controls) => notice('error', headline(error), explain(error), ...controls);

/** Explains why a view is empty. A stopped distro gets the button that starts it. */
export function failure(error, distro, retry) {
  if (error.code !== 'DISTRO_STOPPED') return state(headline(error), explain(error), button(say('retry'), retry));
  const view = h('div.center', {}, state(say('stopped', { distro }), say('stopped.text'), button(say('start'), start, '.primary')));
  async function start() {
    fill(view, loading(say('work.start', { distro })));
    // The user may have turned to something else by the time that the distro runs.
    await post('admin', { action: 'start', distro }).then(() => view.isConnected && retry(), (cause) => fill(view, failure(cause, distro, retry)));
  }
  return view;
}

/** Explains a list of distros that has none to work with, and otherwise gives nothing. */
export function noDistros({ supported, hint }, distros, retry) {
  if (distros.length > 0) return null;
  const text = supported ? say('none.text') : explain({ code: 'WSL_UNAVAILABLE', message: hint });
  return state(say(supported ? 'none' : 'unsupported'), text, button(say('refresh'), retry));
}

export const forProjects = (distros) => distros.filter((distro) => !distro.utility);

/** Asks in a dialog, and gives whether the user agreed. A question that comes while another is open is declined. */
export async function confirm({ title, body, verb, danger }) {
  if (document.querySelector('dialog')) return false;
  const { id } = document.activeElement;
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
      if (document.activeElement === document.body) refocus(id, document.querySelector('main'));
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

/** Makes a button that copies a path. */
export function copier(path, kind, label = say('copyPath')) {
  const control = button(label, () => {
    // The newer clipboard API is missing wherever the console is reached by plain HTTP from another machine.
    const supply = (event) => {
      event.clipboardData.setData('text/plain', path);
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener('copy', supply, true);
    const copied = document.execCommand('copy');
    removeEventListener('copy', supply, true);
    if (!copied) return;
    control.textContent = say('copied');
    setTimeout(() => (control.textContent = label), 1500);
  }, kind);
  return control;
}
