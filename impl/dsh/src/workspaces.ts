// Moves the agents of WSL workspaces into their distros, and leaves all others alone.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-agent-presets'
import { distroFiles, methodsOf, routed, type Files } from './files.ts'
import { reloaded, type Gangway } from './gangway.ts'
import { isSurelyHosts, isWithin, type Whereabouts } from './known.ts'
import { mount } from './mount.ts'
import type { Placement } from './protocol.ts'

interface Move {
  preset: string | undefined
  state: 'begun' | 'done' | 'failed'
  /** Gives what undoes the move, or nothing for an agent that stays on the host. */
  undo: Promise<(() => Promise<void>) | undefined>
}

export function serveWorkspaces(ctx: Context, gangway: Gangway, whereabouts: Whereabouts): void {
  const moves = new Map<Agent, Move>()
  const shares = new Set<string>()
  const hostFiles = serveShares(ctx, gangway, shares)
  let unloaded = false

  async function move(agent: Agent, earlier: Move | undefined) {
    await undo(earlier)
    const workspace = agent.session.header.cwd ?? process.cwd()
    const { linux: folder, share } = await gangway.call('workspaces.place', { path: workspace }).catch((error: unknown): Placement => {
      ctx.logger.warn(error)
      if (isSurelyHosts(workspace, whereabouts)) return {}
      throw error
    })
    if (share !== undefined) shares.add(share)
    return folder === undefined ? undefined : mount(ctx, { gangway, agent, workspace, folder, hostFiles })
  }

  /** An agent may be older than this plugin, and may change its preset. A move that failed is tried again. */
  function moveOf(agent: Agent): Move {
    const preset = ctx.get('agentPresets')?.composedPreset(agent.ctx)
    const earlier = moves.get(agent)
    if (earlier !== undefined && earlier.preset === preset && earlier.state !== 'failed') return earlier
    const next: Move = { preset, state: 'begun', undo: move(agent, earlier) }
    next.undo.then(() => (next.state = 'done'), () => (next.state = 'failed'))
    moves.set(agent, next)
    return next
  }

  // DSH would not wait for a listener of agent/created, so the first prompt or tool call makes the move.
  ctx.on('system-prompt/assemble', async (_assembly, context, next) => {
    if (context.agent === undefined) return next()
    const { state, undo } = moveOf(context.agent)
    // Without the move the conversation goes on, so that its first tool call can give the cause.
    return (await undo.catch(() => undefined)) === undefined || state === 'done' ? next() : ctx.systemPrompt.assemble(context)
  }, { prepend: true })
  // An agent that could not be moved has the host's tools, and so has one whose move is undone. No call may reach them.
  async function gate<Next>({ agent }: { agent?: Agent }, next: () => Promise<Next>): Promise<Next> {
    if (agent !== undefined && (await moveOf(agent).undo) !== undefined && unloaded) throw reloaded()
    return next()
  }
  ctx.on('tools/pre-execute', gate, { prepend: true })
  ctx.on('tools/execute', gate) // since a reload may come while a call waits between the two
  ctx.on('agent/disposed', ({ agent }) => { moves.delete(agent) })
  ctx.effect(() => async () => {
    unloaded = true
    await Promise.all([...moves.values()].map(undo))
  })
}

async function undo(move: Move | undefined): Promise<void> {
  await (await move?.undo.catch(() => undefined))?.()
}

/**
 * Has DSH's own file service, which reads instructions and skills, ask Gangway for what lies on these shares.
 * The service is changed in place, since replacing it would restart everything that uses it. Gives it as it was.
 */
function serveShares(ctx: Context, gangway: Gangway, shares: Set<string>): Files {
  const service = ctx.fs
  const hostFiles = methodsOf(service)
  const files = distroFiles(gangway, () => ({ mode: 'read-only' }), 'host')
  const onShare = (path: string) => [...shares].some((share) => isWithin(share, path))
  ctx.effect(() => {
    Object.assign(service, routed((path) => (onShare(path) ? files : hostFiles)))
    return () => { Object.assign(service, hostFiles) }
  })
  return hostFiles
}
