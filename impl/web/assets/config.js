// The Config tab: .wslconfig, and each distro's wsl.conf. Nothing is written until a diff is agreed to.
import { agreeTo, perform } from './actions.js';
import { diffView, editor } from './editor.js';
import { button, confirm, errorNotice, failure, fill, forProjects, get, h, latestOnly, loading, noDistros, notice, post, say, spinner } from './ui.js';

export function configTab(panel) {
  const chooser = h('select', { id: 'config-file', onchange: choose });
  const place = h('code.muted.grow');
  const toolbar = h('div.row', { hidden: true }, h('label', { htmlFor: chooser.id }, say('file')), chooser, place);
  const notices = h('div', { tabIndex: -1 });
  const body = h('div.stack');
  const begin = latestOnly();
  let distro = ''; // whose wsl.conf is shown; none for .wslconfig
  let changes = () => null;
  const named = () => (distro ? { file: 'wsl.conf', distro } : { file: '.wslconfig' });

  async function load() {
    const isLatest = begin();
    changes = () => null;
    fill(place);
    fill(body, h('div.card', {}, loading()));
    try {
      const listed = await get('distros');
      if (!isLatest()) return;
      toolbar.hidden = !listed.supported;
      if (!listed.supported) return fill(body, h('div.card', {}, noDistros(listed, [], load)));
      const names = forProjects(listed.distros).map(({ name }) => name);
      if (!names.includes(distro)) distro = '';
      fill(chooser, h('option', { value: '' }, say('file.machine')), names.map((name) => h('option', { value: name }, `wsl.conf (${name})`)));
      chooser.value = distro;
      const file = await get('config', named());
      if (isLatest()) draw(file);
    } catch (error) {
      if (isLatest()) fill(body, h('div.card', {}, failure(error, distro, load)));
    }
  }

  function reload() {
    fill(notices);
    return load();
  }

  async function choose() {
    if (changes() && !(await confirm({ title: say('ask.discard'), verb: say('discard'), danger: true }))) {
      chooser.value = distro;
      return;
    }
    distro = chooser.value;
    await reload();
  }

  function draw(file) {
    const review = button(say('review'), () => save(file, changes()), '.primary', { disabled: true });
    const discard = button(say('discard'), reload, '', { disabled: true });
    const hint = h('p.grow.muted', {}, say('untouched'));
    const made = editor(file, (now) => {
      review.disabled = discard.disabled = !now;
      fill(hint, say(now ? `editing.${Object.keys(now)[0]}` : 'untouched'));
    });
    changes = made.changes;
    fill(place, file.exists ? file.path : say('absent', file));
    fill(body, problems(file), made.element, h('div.row', {}, hint, discard, review));
  }

  function problems(file) {
    if (file.problems.length === 0) return null;
    const lines = file.problems.slice(0, 20).map((problem) =>
      `${say('line', problem)} ${say(`problem.${problem.kind}`, problem, problem.message)}`);
    const mendable = file.problems.some(({ kind }) => kind === 'encoding' || kind === 'semicolon');
    return notice('warning', say('problems'), lines, mendable && button(say('mend'), () => (changes() ? tell(notice('warning', say('mend.later'))) : save(file, { mend: true }))));
  }

  function tell(...told) {
    fill(notices, told);
    notices.scrollIntoView({ block: 'nearest' });
  }

  async function save(file, change) {
    const params = { ...named(), version: file.version, ...change };
    try {
      const { diff } = await post('config', { ...params, dryRun: true });
      if (!diff) return reload();
      const question = [diffView(diff), h('p.muted', {}, say(file.exists ? 'ask.save.text' : 'ask.save.new'))];
      if (!(await confirm({ title: say('ask.save', file), body: question, verb: say('save') }))) return;
      const saved = await post('config', params);
      if ((file.distro ?? '') === distro) draw(saved.document);
      const again = button(say(file.distro ? 'restart' : 'shutDown', file), () => restart(file.distro));
      tell(notice('success', say('saved'), [saved.backup && say('backup', saved), say(file.distro ? 'restart.distro' : 'restart.machine', file)], again));
      notices.focus();
    } catch (error) {
      tell(errorNotice(error, error.code === 'FS_STALE_VERSION' && button(say('reload'), reload)));
    }
  }

  async function restart(name) {
    try {
      const params = await agreeTo(name ? { action: 'stop', distro: name } : { action: 'shutdown' });
      if (!params) return;
      tell(spinner(say(`work.${params.action}`, params)));
      await perform(params);
      if (name) await perform({ action: 'start', distro: name });
      tell(notice('success', say(name ? 'restarted.distro' : 'restarted.machine', params)));
    } catch (error) {
      tell(errorNotice(error));
    }
  }

  addEventListener('beforeunload', (event) => changes() && event.preventDefault());
  panel.append(toolbar, notices, body);
  return () => changes() || load();
}
