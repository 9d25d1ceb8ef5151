// The Grants tab: what a workspace's confined commands may reach, and the record of what they did.
import { button, errorNotice, failure, fill, get, h, latestOnly, loading, notice, post, say, state, stored, table, unquoted } from './ui.js';

const keyOf = ({ distro, workspace }) => JSON.stringify({ distro, workspace });
const when = (time) => new Date(time).toLocaleString(document.documentElement.lang, { dateStyle: 'short', timeStyle: 'medium' });
const code = (text) => h('code', {}, text);
// A grant or a command gets the whole width, which a table's column would not give it in a frame.
const record = (texts, facts, control) => h('li.row', {},
  h('div.grow', {}, texts.map((text) => text && h('div', {}, code(text))), h('small.muted', {}, facts.filter(Boolean).flatMap((fact) => [' · ', fact]).slice(1))), control);
const section = (title, ...content) => h('section.card.padded.stack', {}, h('h3', {}, say(title)), ...content);

export function grantsTab(panel) {
  const chooser = h('select', { id: 'grants-workspace', onchange: show });
  const toolbar = h('div.row', { hidden: true },
    h('label', { htmlFor: chooser.id }, say('grants.workspace')), chooser, button(say('refresh'), enter));
  const typed = h('input.grow', { id: 'grants-new', placeholder: 'host:api.example.com', spellcheck: false });
  const adder = button(say('grants.add'), () => change('grant', { add: [unquoted(typed.value)] }, () => (typed.value = '')), '.primary');
  typed.onkeydown = ({ key, isComposing }) => key === 'Enter' && !isComposing && adder.click();
  const [body, outcome, granted, reach, events] = [h('div.stack'), h('div'), h('div'), h('div.stack'), h('div')];
  const sections = [
    section('grants.granted', granted,
      h('div.row', {}, h('label', { htmlFor: typed.id }, say('grants.new')), typed, adder), outcome, h('small.muted', {}, say('grants.kinds'))),
    section('grants.activity', events), section('grants.reach', reach),
  ];
  const remembered = stored('grants.workspace', '');
  const begin = latestOnly();
  const showOnly = (content) => fill(body, h('div.card', {}, content));

  async function enter() {
    if (!chooser.value) showOnly(loading());
    try {
      const { workspaces } = await get('sandboxes');
      fill(chooser, workspaces.map((each) => h('option', { value: keyOf(each), selected: keyOf(each) === remembered.value },
        `${each.workspace || say('grants.noWorkspace')} (${each.distro})`)));
      toolbar.hidden = workspaces.length === 0;
      if (toolbar.hidden) return showOnly(state(say('grants.empty'), say('grants.empty.text'), button(say('refresh'), enter)));
      await show();
    } catch (error) {
      showOnly(failure(error, '', enter));
    }
  }

  async function show() {
    const [scope, stillWanted] = [JSON.parse(chooser.value), begin()];
    if (remembered.value !== chooser.value) showOnly(loading()); // or a click could act on the former workspace's rows
    remembered.value = chooser.value;
    fill(outcome);
    try {
      const [listed, activity] = await Promise.all([get('grants', scope), get('activity', scope)]);
      if (!stillWanted()) return;
      fill(granted, grantList(listed.grants));
      fill(reach, reachView(listed.reach));
      fill(events, eventList(activity.events, listed.grants));
      if (!granted.isConnected) fill(body, sections);
    } catch (error) {
      if (stillWanted()) showOnly(failure(error, scope.distro, show));
    }
  }

  async function change(route, params, done) {
    try {
      await post(route, { ...JSON.parse(chooser.value), ...params });
      done?.();
      await show();
    } catch (error) {
      fill(outcome, errorNotice(error));
    }
  }

  function grantList(grants) {
    if (grants.length === 0) return h('p.muted', {}, say('grants.none'));
    return h('ul.records', {}, grants.map(({ grant, lasts, since }) => record([grant], [say(`grants.lasts.${lasts}`), when(since)],
      button(say('grants.revoke'), () => change('revoke', { revoke: [grant] }), '', { ariaLabel: `${say('grants.revoke')} ${grant}` }))));
  }

  function eventList(all, grants) {
    if (all.length === 0) return h('p.muted', {}, say('grants.activity.none'));
    const offer = (grant) => grants.every((held) => held.grant !== grant || held.lasts !== 'workspace') &&
      button(say('grants.allow'), () => change('grant', { add: [grant] }), '', { ariaLabel: `${say('grants.allow')} ${grant}` });
    const rows = all.toReversed().map(({ time, kind, text, status, grants: named = [], needs = [], lasts }) => {
      const allowable = kind === 'refused' && named.length > 0;
      const facts = [h('strong', {}, say(`grants.event.${kind}`)), status !== undefined && say('grants.exit', { status }), lasts && say(`grants.lasts.${lasts}`),
        ...needs.filter((need) => need !== 'grant').map((need) => say(`grants.need.${need}`, {}, need)), when(time)];
      // What was refused is worded in English, so its grant stands for it where there is one.
      return record([!allowable && text, ...named], facts, allowable && offer(named[0]));
    });
    return [h('div.events', { tabIndex: 0, role: 'log', ariaLabel: say('grants.activity') }, h('ul.records', {}, rows)),
      h('small.muted', {}, say('grants.outline'))];
  }

  panel.append(toolbar, body);
  return enter;
}

function reachView(reach) {
  if (!reach) return h('p.muted', {}, say('grants.reach.unknown'));
  const { openNetwork, trouble, allowed, hidden } = reach;
  const folded = (title, items, content) => items.length > 0 && h('details', {}, h('summary', {}, say(title, { count: items.length })), content);
  return [
    openNetwork && notice('warning', say('grants.open'), say('grants.open.text')),
    trouble && notice('warning', say('grants.trouble'), [say('grants.trouble.text'), h('small', {}, trouble)]),
    folded('grants.allowed', allowed, table(['grants.grant', 'grants.source'],
      allowed.map(({ grant, source }) => [code(grant), say(`grants.source.${source}`, {}, source)]))),
    folded('grants.hidden', hidden, table(['grants.hidden.by'], hidden.map((grant) => [code(grant)]))),
  ];
}
