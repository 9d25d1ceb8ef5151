// Gangway's own tools, which reach any distro from any workspace.
import type { Context } from '@deepseek-ai/cordis'
import type { ToolDefinition } from '@deepseek-ai/dsh-tools'
import { messageOf } from './dsh.ts'
import type { Gangway } from './gangway.ts'
import type { Result } from './protocol.ts'
import { rightsOf } from './site.ts'

type Tool = Result<'tools.list'>['tools'][number]

/** If Gangway cannot list them now, it is asked again before each prompt. */
export async function addWslxTools(ctx: Context, gangway: Gangway): Promise<void> {
  let adding: Promise<boolean> | undefined
  const add = () => (adding ??= gangway.call('tools.list', {}).then(({ tools }) => {
    for (const tool of tools) ctx.tools.register(definitionOf(ctx, gangway, tool))
    return true
  }).catch((error: unknown) => {
    console.error(`gangway: ${messageOf(error)}`) // a plugin that throws while it loads stops all of DSH
    adding = undefined
    return false
  }))
  if (await add()) return
  const stop = ctx.on('system-prompt/assemble', async (_assembly, context, next) => {
    if (!await add()) return next()
    stop()
    return ctx.root.systemPrompt.assemble(context)
  })
}

function definitionOf(ctx: Context, gangway: Gangway, { name, description, inputSchema, readOnly }: Tool): ToolDefinition {
  return {
    name,
    description,
    parameters: inputSchema,
    output: { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text: text as string }] },
    isConcurrencySafe: () => readOnly === true,
    async execute(args, exec) {
      const { agent, signal } = exec
      const { scope, approve } = rightsOf(ctx, agent, exec)
      const distro = agent && ctx.gangwayPlaces.ofAgents.get(agent)?.distro
      const { text, image } = await gangway.call('tools.call', { ...scope, distro, name, arguments: args as Record<string, unknown> }, { signal, approve })
      // DSH's own tool knows whether the model takes pictures, and of what size.
      return image === undefined ? text : `${text}\n[To see the picture, use read_image.]`
    },
    ...cards[name],
  }
}

const textOf = (args: unknown, name: string) => {
  const value = (args as Record<string, unknown> | null)?.[name]
  return typeof value === 'string' ? value : ''
}

type Card = Pick<ToolDefinition, 'presentCall' | 'presentResult'>

/** Once a call has ended, DSH's page shows only the card of its result. */
function diffCard(oldArgument: string | undefined, newArgument: string): Card {
  const card = (args: unknown) => ({
    card: 'diff' as const,
    title: `Edit ${textOf(args, 'path')}`,
    diffs: [{ path: textOf(args, 'path'), oldText: oldArgument === undefined ? null : textOf(args, oldArgument), newText: textOf(args, newArgument) }],
  })
  return { presentCall: card, presentResult: (args, { isError }) => (isError ? undefined : card(args)) }
}

/** How DSH's page shows a call. Without one of these it shows the arguments as JSON. */
const cards: Record<string, Card | undefined> = {
  'wslx-edit': diffCard('oldString', 'newString'),
  'wslx-write': diffCard(undefined, 'content'),
  'wslx-run': {
    presentCall: (args) => ({ card: 'terminal', title: textOf(args, 'command') }),
    presentResult(_args, { content, isError }) {
      const output = content.map((block) => (block.type === 'text' ? block.text : '')).join('')
      const [, exitCode, signal, timedOut] = /^\[.*\] (?:exit (\d+)|.*(SIG[A-Z]+)|.*(timed out))/.exec(output) ?? []
      if (isError) return undefined
      if (exitCode !== undefined) return { card: 'terminal', output, exitCode: Number(exitCode) }
      return { card: 'terminal', output, ...((signal ?? timedOut) !== undefined && { signal: signal ?? 'SIGTERM' }) }
    },
  },
}
