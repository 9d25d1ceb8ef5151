// One agent's own copies of DSH's tools, over the distro's files and shell.
import { sep } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-sandbox-policy'
import type {} from '@deepseek-ai/dsh-system-prompt'
import * as bashTool from '@deepseek-ai/dsh-tool-bash'
import * as fileTools from '@deepseek-ai/dsh-tool-fs'
import * as editorTool from '@deepseek-ai/dsh-tool-str-replace-editor'
import { distroFiles, routed, type Files } from './files.ts'
import type { Gangway } from './gangway.ts'
import { distroSearch } from './search.ts'
import { distroShell } from './shell.ts'

export interface Site {
  gangway: Gangway
  agent: Agent
  /** The session's folder, as the host and as Linux spell it. */
  workspace: string
  folder: string
  hostFiles: Files
}

const fileToolNames = ['read', 'read_image', 'write', 'edit']

/** DSH adds read_image from a plugin within this one, which cannot inherit an isolated service and must ask for it. */
const fileToolsInDistro = {
  ...fileTools,
  async apply(ctx: Context, config: fileTools.Config) {
    const inner: PromiseLike<unknown>[] = []
    const inject = (names: string[], apply: (ctx: Context) => void) => inner.push(ctx.inject([...names, 'fs'], apply))
    fileTools.apply(ctx.extend({ inject }), config)
    await Promise.all(inner)
  },
}

/** Gives the agent, in the distro, just the tools that its preset gave it on the host. */
export async function mount(host: Context, site: Site): Promise<() => Promise<void>> {
  const services = site.agent.ctx.isolate('fs').isolate('shell')
  const fiber = await services.plugin({
    name: 'gangway-workspace',
    inject: ['tools', 'systemPrompt', 'sandboxPolicy'],
    apply: (ctx: Context) => { provide(ctx, host, site) },
  })
  const had = new Set(host.tools.schemas(site.agent).map(({ name }) => name))
  const tools = [
    // A whole read has a cap, and the read tool must page through any file.
    fileToolNames.some((name) => had.has(name)) && services.plugin(fileToolsInDistro, { readStreamMinSize: 1 }),
    had.has('str_replace_editor') && services.plugin(editorTool, {}),
    (had.has('bash') || had.has('pwsh')) && services.plugin(bashTool, { enableRunInBackground: had.has('job_output') }),
    services.plugin({ name: 'gangway-limits', inject: ['tools', 'systemPrompt'], apply: (ctx: Context) => { withhold(ctx, had) } }),
  ].filter((mounted) => mounted !== false)
  await Promise.all(tools)
  return async () => {
    await Promise.all([...tools, fiber].map(async (mounted) => mounted.dispose()))
  }
}

function provide(ctx: Context, host: Context, { gangway, agent, workspace, folder, hostFiles }: Site): void {
  const policy = () => ctx.sandboxPolicy.resolve({ session: agent.session })
  const scope = () => ({ workspace, mode: policy().mode })
  // DSH saves a long result on the host, and tells the model to read or grep it there.
  const spills = (host.get('spillStore') as { root?: string } | undefined)?.root
  const onHost = (path: string) => spills !== undefined && path.startsWith(spills + sep) && !path.includes('..')
  const files = distroFiles(gangway, scope, 'linux')
  const sandboxMode = ctx.sandboxPolicy.defaultMode
  ctx.provide('fs', { ...routed((path) => (onHost(path) ? hostFiles : files)), sandboxMode })
  ctx.provide('shell', { ...distroShell(gangway, workspace), sandboxMode })
  for (const name of ['glob', 'grep']) {
    const stock = ctx.tools.get(name, agent)
    if (stock !== undefined) ctx.tools.register(distroSearch(stock, { gangway, scope, folder, onHost }))
  }

  ctx.systemPrompt.variable('cwd', () => folder)
  ctx.on('system-prompt/assemble', async (_assembly, _context, next) => {
    const prompt = await next()
    const [hostSpelling, linuxSpelling] = [JSON.stringify(policy().workspaceRoot), JSON.stringify(folder)]
    return { ...prompt, contexts: prompt.contexts.map((part) => ({ ...part, text: part.text.replace(hostSpelling, () => linuxSpelling) })) }
  })
}

/** DSH's file tools come together, and no restriction hides an agent's own: those that it did not have are held back here. */
function withhold(ctx: Context, had: Set<string>): void {
  const withheld = (name: string) => fileToolNames.includes(name) && !had.has(name)
  if (had.has('pwsh')) ctx.tools.restrict({ deny: ['pwsh'] })
  ctx.systemPrompt.section({ name: 'tool:pwsh', order: 0, text: '' })
  ctx.tools.guard(({ name }) => (withheld(name) ? `this agent may not use ${name}` : undefined))
  ctx.on('system-prompt/assemble', async (_assembly, _context, next) => {
    const prompt = await next()
    return { ...prompt, tools: prompt.tools.filter(({ name }) => !withheld(name)) }
  })
}
