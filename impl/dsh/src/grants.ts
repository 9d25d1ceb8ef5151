// Lets DSH's own tools ask the user for one thing, where DSH itself knows only wider modes.
import type { Context } from '@deepseek-ai/cordis'
import type { ToolDefinition, ToolExecution, ToolExecutionResult } from '@deepseek-ai/dsh-tools'
import type { Site } from './site.ts'

const grantsField = {
  type: 'array',
  items: { type: 'string' },
  description: 'Ask the user for the grants that a denial named, such as host:example.com or write:/home/me/lib. It needs a justification. ' +
    'The sandbox stays, so prefer this to sandbox_permissions.',
}

/** The other tools are shared with Windows workspaces, so they take the argument without declaring it. */
export function declareGrants(bash: ToolDefinition | undefined): void {
  const { properties } = (bash?.parameters ?? {}) as { properties?: object }
  if (properties !== undefined && 'justification' in properties) Reflect.set(properties, 'grants', grantsField)
}

/** Puts a call's request for grants to the user. It gives what was granted, and leaves the call as DSH knows it. */
export async function askForGrants(ctx: Context, site: Site, exec: ToolExecution): Promise<string[]> {
  const { grants: wanted, justification, ...rest } = (exec.arguments ?? {}) as Record<string, unknown>
  if (!Array.isArray(wanted)) return []
  const { grants: declared = grantsField } = (ctx.tools.get(exec.name, exec.agent)?.parameters.properties ?? {}) as { grants?: unknown }
  if (declared !== grantsField) return [] // a tool with its own argument of that name
  const text = (value: unknown) => (typeof value === 'string' ? value : undefined)
  const asked = { tool: exec.name, justification: text(justification) ?? '', command: text(rest.command), path: text(rest.file_path ?? rest.workdir) }
  const { grants } = wanted.length === 0 ? { grants: [] } : await site.call('permissions.ask', { ...asked, wanted: wanted as string[] }, { signal: exec.signal })
  const isSpent = wanted.length > 0 && rest.sandbox_permissions === undefined
  if (isSpent) Reflect.set(exec, 'arguments', Object.freeze(rest))
  return grants
}

export const howToAsk = (grants: string[]) => (
  `If that is needed, and the user has not said no, ask for just that and not for a wider mode: repeat the call with grants=${JSON.stringify(grants)} and a justification`
)

/** DSH's file tools put their own words in the place of a refusal's. */
export function withRefusal(result: ToolExecutionResult, refusal: Site['refusal']): ToolExecutionResult {
  if (refusal === undefined || !result.isError) return result
  const note = `\n[gangway: ${refusal.message}. ${howToAsk([refusal.grant])}]`
  return { ...result, content: [...result.content, { type: 'text', text: note }], error: { ...result.error, message: result.error.message + note } }
}
