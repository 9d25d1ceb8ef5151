// The Runtime tab: a running distro, live. It asks only while it is in sight.
import { button, duration, errorNotice, failure, fill, forProjects, get, h, latestOnly, loading, noDistros, notice, poll, say, size, stored, table } from './ui.js';

const intervalMs = 2000;
const mostSamples = 60;

export function runtimeTab(panel) {
  const chooser = h('select', { id: 'runtime-distro', onchange: restart });
  const facts = h('p.grow.muted');
  const toolbar = h('div.row', { hidden: true }, h('label', { htmlFor: chooser.id }, say('distro')), chooser, facts);
  const [body, gauges, ports, log] = [h('div.stack'), h('div.gauges'), h('div'), h('div.stack')];
  const section = (title, content, control) => h('section.card.padded.stack', {}, h('div.row', {}, h('h3.grow', {}, title), control), content);
  const silence = h('div');
  const live = [silence, gauges, section(say('ports'), ports), section(say('logs'), log, button(say('refresh'), loadLog))];
  const begin = latestOnly();
  const remembered = stored('runtime.distro', '');
  let samples = [], isLatest, shownError, portsDrawn;

  const showOnly = (content) => fill(body, h('div.card', {}, content));

  async function enter() {
    if (!chooser.value) showOnly(loading());
    try {
      const listed = await get('distros');
      const [distros, chosen] = [forProjects(listed.distros), remembered.value];
      fill(chooser, distros.map(({ name }) => h('option', { value: name, selected: name === chosen }, name)));
      toolbar.hidden = distros.length === 0;
      if (distros.length === 0) return showOnly(noDistros(listed, distros, enter));
      await restart();
    } catch (error) {
      showOnly(failure(error, '', enter));
    }
  }

  function restart() {
    [samples, isLatest, shownError] = [[], begin(), null];
    remembered.value = chooser.value;
    fill(facts);
    showOnly(loading());
    return sample();
  }

  async function sample() {
    const [distro, stillWanted] = [chooser.value, isLatest];
    if (!distro) return;
    const late = setTimeout(() => stillWanted() && fill(silence, notice('warning', say('silent', { distro }), say('silent.text'))), intervalMs);
    try {
      const now = await get('runtime', { distro });
      if (!stillWanted()) return;
      [samples, shownError] = [[...samples, now].slice(-mostSamples), null];
      draw(now);
    } catch (error) {
      if (!stillWanted() || shownError === error.code) return;
      [samples, shownError] = [[], error.code];
      fill(facts);
      showOnly(failure(error, distro, restart));
    } finally {
      clearTimeout(late);
      fill(silence);
    }
  }

  function draw(now) {
    const usage = (name, note) => gauge(say(name), size(now[name].used), [say('of', { total: size(now[name].total) }), note],
      samples.map((each) => each[name].used), now[name].total);
    const loads = samples.map((each) => each.load[0]);
    fill(facts, `${say('uptime')} ${duration(now.uptimeSeconds)} · ${say('processes')} ${now.processes}`);
    fill(gauges,
      usage('memory', now.swap.total > 0 && say('swap', { used: size(now.swap.used) })),
      usage('disk'),
      gauge(say('load'), now.load[0].toFixed(2), [say('processors', now)], loads, Math.max(now.processors, ...loads)));
    if (portsDrawn !== JSON.stringify(now.ports)) fill(ports, portTable(now.ports));
    portsDrawn = JSON.stringify(now.ports);
    if (!gauges.isConnected) {
      fill(body, live);
      fill(log, loading());
      loadLog();
    }
  }

  async function loadLog() {
    const stillWanted = isLatest;
    const content = await get('logs', { distro: chooser.value }).then(logView, errorNotice);
    if (!stillWanted()) return;
    fill(log, content);
    log.querySelector('pre')?.scrollTo(0, 1e9);
  }

  panel.append(toolbar, body);
  // With no agent to ask, each look costs a launch of wsl.exe.
  poll(panel, () => (shownError ? 3 * intervalMs : intervalMs), sample);
  return enter;
}

function logView({ source, lines }) {
  if (!source) return h('p.muted', {}, say('logs.none'));
  return [h('pre.log', { tabIndex: 0, role: 'log', ariaLabel: say('logs') }, lines.join('\n')), h('small.muted', {}, say('logs.source', { source }))];
}

function portTable(ports) {
  if (ports.length === 0) return h('p.muted', {}, say('ports.none'));
  const rows = ports.map(({ port, address, process, pid }) => [port, address, process ? `${process} (${pid})` : '–']);
  return [table(['port', 'address', 'process'], rows), ports.some(({ process }) => !process) && h('small.muted', {}, say('ports.shared'))];
}

function gauge(title, figure, notes, values, most) {
  return h('section.card.padded.stack.gauge', {},
    h('h3', {}, title), h('strong', {}, figure), h('span.muted', {}, notes.filter(Boolean).join(' · ')), chart(title, values, most));
}

// The samples fill the width from the first one on, and then scroll.
function chart(title, values, most) {
  const shape = (name, attributes) => {
    const element = document.createElementNS('http://www.w3.org/2000/svg', name);
    Object.entries(attributes).forEach((attribute) => element.setAttribute(...attribute));
    return element;
  };
  const drawn = values.length > 1 ? values : [values[0], values[0]];
  const points = drawn.map((value, i) => `${(100 * i) / (drawn.length - 1)},${98 - (96 * value) / (most || 1)}`).join(' ');
  const svg = shape('svg', { viewBox: '0 0 100 100', preserveAspectRatio: 'none', role: 'img', 'aria-label': say('chart', { title }) });
  svg.append(shape('polygon', { points: `0,100 ${points} 100,100` }), shape('polyline', { points }));
  return svg;
}
