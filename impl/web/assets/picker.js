// The folder picker. In a frame it tells its parent what was chosen; alone, it shows the path to copy.
import { button, copy, errorNotice, failure, fill, forProjects, get, h, latestOnly, loading, noDistros, post, say, state, statusOf } from './ui.js';

const framed = parent !== window;
const query = new URLSearchParams(location.search);
const tell = (type, details) => parent.postMessage({ type: `gangway.${type}`, ...details }, location.origin);
const isPath = (text) => /^([/\\]|~$|~[/\\]|[a-z]:[/\\])/i.test(text);

const [places, main, chosenPath, notices] = [h('aside.stack'), h('main'), h('code.grow'), h('div')];
const crumbs = h('nav.crumbs', { ariaLabel: say('path') });
const search = h('input.grow', { type: 'text', ariaLabel: say('search'), placeholder: say('search'), spellcheck: false, oninput: filter, onkeydown: jump });
const showHidden = h('input', { type: 'checkbox', onchange: drawFolders });
const tools = h('div.tools.stack', {}, crumbs, h('div.row', {}, search, h('label.row', {}, showHidden, say('showHidden'))), notices);
const folders = h('div.folders', { onkeydown: step });
const confirm = button(say('confirm'), connect, '.primary', { disabled: true });

const begin = latestOnly();
let distros = [], distro = query.get('distro'), level = null;
let cut = false; // the folder has more entries than came, so only the distro can filter it

async function listDistros() {
  const listed = await get('distros', { refresh: true });
  distros = forProjects(listed.distros);
  drawPlaces();
  return listed;
}

async function refresh() {
  if (!level) withoutLevel(loading());
  try {
    const listed = await listDistros();
    const chosen = distros.find(({ name }) => name === distro) ?? distros.find(({ version }) => version === 2) ?? distros[0];
    if (!chosen) return withoutLevel(noDistros(listed, distros, refresh));
    await (level?.distro === chosen.name ? open(level.path) : choose(chosen));
  } catch (error) {
    withoutLevel(failure(error, distro, refresh));
  }
}

function drawPlaces() {
  const place = (each) => h('button.quiet.place', { id: `distro-${each.name}`, ariaLabel: each.name, ariaPressed: each.name === distro, onclick: () => choose(each) },
    h('strong', {}, each.name), h('small', {}, statusOf(each), each.version === 1 && h('span.muted', {}, ' · WSL 1')));
  fill(places,
    framed && query.has('local') && [h('h3', {}, 'Windows'), h('button.quiet.place', { onclick: () => tell('local') }, h('strong', {}, say('local')))],
    distros.length > 0 && h('h3', {}, 'WSL'), distros.map(place));
}

function withoutLevel(content) {
  begin();
  level = null;
  confirm.disabled = true;
  fill(chosenPath);
  fill(main, content);
}

async function choose({ name, version }) {
  distro = name;
  drawPlaces();
  if (version === 1) return withoutLevel(state(say('wsl1', { distro }), say('wsl1.text', { distro })));
  withoutLevel(loading());
  await open('');
}

// With a filter it lists the same folder again; without, it goes to another.
async function open(path, wanted) {
  const isLatest = begin();
  try {
    const found = await get('list', { distro, path, filter: wanted ?? '' });
    if (!isLatest()) return;
    if (wanted === undefined) [cut, search.value] = [found.truncated, ''];
    level = found;
    drawLevel();
  } catch (error) {
    if (!isLatest()) return;
    if (level && error.code !== 'DISTRO_STOPPED') return fill(notices, errorNotice(error));
    withoutLevel(failure(error, distro, refresh));
  }
}

function drawLevel() {
  if (!tools.isConnected) fill(main, tools, folders);
  fill(notices);
  fill(crumbs, level.crumbs.map(({ name, path }, i) => button(i === 0 ? level.distro : name, () => open(path))));
  confirm.disabled = false;
  drawFolders();
  if (document.activeElement === document.body) search.focus();
}

function drawFolders() {
  const wanted = isPath(search.value) ? '' : search.value.toLowerCase();
  const shown = level.entries.filter(({ name, hidden }) => (showHidden.checked || !hidden || wanted.startsWith('.')) && name.toLowerCase().includes(wanted));
  const entry = ({ name, path, hidden, link }) =>
    h('li', {}, h(`button.quiet.directory${hidden ? '.dim' : ''}`, { onclick: () => open(path) }, name, link && h('span.badge', {}, say('link'))));
  fill(folders,
    level.truncated && h('p.notice.warning', {}, say('truncated', { count: level.entries.length })),
    shown.length > 0 ? h('ul', {}, shown.map(entry)) : h('div.state', {}, h('p', {}, say(wanted ? 'noMatch' : 'noFolders'))));
  folders.scrollTop = 0;
  fill(chosenPath, meant());
}

function filter() {
  fill(notices, isPath(search.value) && h('p.muted', {}, say('jump')));
  drawFolders();
  if (cut && !isPath(search.value)) open(level.path, search.value);
}

function jump(event) {
  const first = folders.querySelector('button');
  if (event.isComposing) return;
  if (event.key === 'ArrowDown') first?.focus();
  else if (event.key === 'Enter' && isPath(search.value)) open(search.value);
  else if (event.key === 'Enter' && search.value) first?.click();
  else return;
  event.preventDefault();
}

function step(event) {
  const way = { ArrowDown: 'nextElementSibling', ArrowUp: 'previousElementSibling' }[event.key];
  if (!way) return;
  event.preventDefault();
  (event.target.closest('li')?.[way]?.firstChild ?? (event.key === 'ArrowUp' ? search : event.target)).focus();
}

// A path that was typed and not yet entered is what the user means.
const meant = () => (isPath(search.value) ? search.value : level.path);

async function connect() {
  confirm.disabled = true;
  try {
    const place = await post('connect', { distro, path: meant() });
    if (!framed) {
      const copier = button(say('copyPath'), () => copy(place.windows, copier), '.primary');
      return withoutLevel(state(say('picked'), h('code', {}, place.windows), copier));
    }
    tell('picked', place);
  } catch (error) {
    fill(notices, errorNotice(error));
  }
  confirm.disabled = !level;
}

document.body.append(
  h('header.row', {}, h('h1.grow', {}, say('picker.title')), button(say('refresh'), refresh)), places, main,
  h('footer.row', {}, chosenPath, framed && button(say('cancel'), () => tell('cancelled')), confirm));
addEventListener('keydown', (event) => framed && event.key === 'Escape' && !event.isComposing && tell('cancelled'));
drawPlaces();
refresh();
