// Gangway's own tools, which reach any distro from any workspace.
import type { Context } from '@deepseek-ai/cordis'
import type { ToolDefinition } from '@deepseek-ai/dsh-tools'
import type {} from '@deepseek-ai/dsh-user-approval'
import type { Gangway } from './gangway.ts'
import type { Tool } from './protocol.ts'

export async function addWslxTools(ctx: Context, gangway: Gangway): Promise<void> {
  try {
    const { tools } = await gangway.call('tools.list', {})
    for (const tool of tools) ctx.tools.register(definitionOf(ctx, gangway, tool))
  } catch (error) {
    // A plugin that throws while it loads stops all of DSH.
    console.error(`gangway: ${(error as Error).message}`)
  }
}

function definitionOf(ctx: Context, gangway: Gangway, { name, description, inputSchema, readOnly }: Tool): ToolDefinition {
  return {
    name,
    description,
    parameters: inputSchema,
    output: { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text: text as string }] },
    isConcurrencySafe: () => readOnly === true,
    async execute(args, { agent, callId, signal }) {
      const approval = ctx.get('approval')
      const approve = agent && approval && ((reason: string) => approval.request({ agent, toolName: name, callId, reason, signal }))
      const { mode, workspaceRoot, sessionId } = ctx.sandboxPolicy.resolve({ session: agent?.session })
      const workspace = agent?.session.header.cwd ?? workspaceRoot
      const call = { name, arguments: args, workspace, mode, session: sessionId, approver: approve !== undefined }
      return (await gangway.call('tools.call', call, { signal, approve })).text
    },
  }
}
