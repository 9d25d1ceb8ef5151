// Life-cycle actions, behind the question that each needs.
import { confirm, get, h, post, say } from './ui.js';

const harmless = ['start', 'set-default'];

/** Asks where the action needs that, and gives its parameters, or null if the user declines. */
export async function agreeTo(params) {
  const { action, distro } = params;
  if (harmless.includes(action)) return params;
  const status = await get('status');
  const body = [h('p', {}, say(`ask.${action}.text`, params))];
  let file;
  if (action === 'export') {
    const suggested = `${status.exportFolder}\\${distro}-${new Date().toLocaleDateString('sv')}.tar`;
    file = h('input', { value: suggested, spellcheck: false });
    body.push(h('label', {}, say('export.file'), file), h('p.muted', {}, say('export.formats')));
  }
  const asks = status.acknowledge || action === 'shutdown' || file;
  if (asks && !(await confirm({ title: say(`ask.${action}`, params), body, verb: say(`do.${action}`, params), danger: true }))) return null;
  // Explorer's "Copy as path" adds quotes.
  return { ...params, file: file?.value.trim().replace(/^"(.*)"$/, '$1'), acknowledge: distro ? `${action}:${distro}` : action };
}

export const perform = (params) => post('admin', params);
