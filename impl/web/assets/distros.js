// The Distros tab: each distro's state, and its life cycle.
import { agreeTo, perform } from './actions.js';
import { button, duration, errorNotice, failure, fill, get, h, latestOnly, loading, noDistros, notice, poll, post, say, size, spinner, statusOf } from './ui.js';

export function distrosTab(panel) {
  const notices = h('div');
  const list = h('div.card', {}, loading());
  const shutDown = button(say('shutDown'), () => act({ action: 'shutdown' }), '.danger', { disabled: true });
  const asked = new Set(); // this page's actions, until they are answered
  const begin = latestOnly();
  let listed, drawn, work = [], listedAt = 0;

  async function load(refresh) {
    const isLatest = begin();
    try {
      const answers = await Promise.all([get('status'), get('distros', { refresh })]);
      if (!isLatest()) return;
      [{ work }, listed] = answers;
      draw();
    } catch (error) {
      if (!isLatest()) return;
      drawn = null;
      shutDown.disabled = false; // it is the remedy for a WSL that hangs
      fill(list, failure(error, '', () => load(true)));
    }
    listedAt = Date.now();
  }

  async function act(wanted) {
    let params;
    try {
      if (!(params = await agreeTo(wanted))) return;
      fill(notices);
      asked.add(params);
      if (listed) draw();
      const done = await perform(params);
      if (done.file) fill(notices, notice('success', say('exported', { distro: done.distro, size: size(done.bytes) }), done.file));
    } catch (error) {
      fill(notices, errorNotice(error));
    }
    asked.delete(params);
    await load(true);
    if (document.activeElement === document.body) document.getElementById(`power-${wanted.distro}`)?.focus();
  }

  const workOn = (distro) => [...work, ...asked].find((job) => !job.distro || job.distro === distro.name);

  function draw() {
    // Redrawing under the pointer would swallow a click, so progress only changes its own text.
    const picture = JSON.stringify([listed, listed.distros.map((distro) => workOn(distro)?.action)]);
    if (picture !== drawn) {
      drawn = picture;
      shutDown.disabled = !listed.supported;
      fill(list, noDistros(listed, listed.distros, () => load(true)) ?? h('ul.distros', {}, listed.distros.map(row)));
    }
    for (const job of work.filter((each) => each.elapsedMs >= 1000 || each.bytes)) {
      const figures = [job.bytes && size(job.bytes), duration(job.elapsedMs / 1000)].filter(Boolean).join(' · ');
      document.getElementById(`progress-${job.distro}`)?.replaceChildren(figures);
    }
  }

  function row(distro) {
    const about = h('div.about', {},
      h('div.row', {}, h('h2', {}, distro.name),
        distro.default && h('span.badge.accent', {}, say('default')),
        distro.utility && h('span.badge', { title: say('utility.text') }, say('utility'))),
      h('div.row', {}, statusOf(distro), h('span.muted', {}, `· WSL ${distro.version}`)));
    const job = workOn(distro);
    return h('li.row', {}, about, h('div.row', {}, job ? progress(distro, job) : controls(distro)));
  }

  function progress({ name }, { action }) {
    return [
      spinner(say(`work.${action}`, { distro: name })),
      h('span.muted', { id: `progress-${name}` }),
      action === 'export' && button(say('cancel'), () => post('cancel', { distro: name }).catch((error) => fill(notices, errorNotice(error)))),
    ];
  }

  function controls({ name, state, version, default: isDefault, utility }) {
    const offer = (id, action, kind, more = {}) => {
      const params = { action, distro: name, ...more };
      const label = say(`do.${action}`, params);
      return button(label, () => act(params), kind, { id: `${id}-${name}`, ariaLabel: `${label} ${name}` });
    };
    if (utility) return h('span.muted', {}, say('utility.text'));
    if (state !== 'running' && state !== 'stopped') return [];
    return [
      !isDefault && offer('default', 'set-default', '.quiet'),
      offer('version', 'set-version', '.quiet', { version: 3 - version }),
      offer('export', 'export', '.quiet'),
      offer('power', state === 'running' ? 'stop' : 'start', ''),
    ];
  }

  panel.append(h('div.row', {}, h('p.grow.muted', {}, say('distros.text')), button(say('refresh'), () => load(true)), shutDown), notices, list);
  poll(panel, () => 500, () => (work.length > 0 || asked.size > 0 || Date.now() - listedAt > 5000) && load(false));
  return () => load(true);
}
