// DSH's glob and grep tools, with the search itself made by Gangway.
import { HarnessError } from '@deepseek-ai/dsh-llm'
import { parseGlobArgs, parseGrepArgs } from '@deepseek-ai/dsh-tool-fs-search'
import type { ToolDefinition } from '@deepseek-ai/dsh-tools'
import type { Gangway } from './gangway.ts'
import type { Scope } from './protocol.ts'

// The tools show the first results, and count the rest.
const limit = 100_000

export interface SearchSite {
  gangway: Gangway
  scope: () => Scope
  /** The workspace's Linux path. Paths below it are shown relative to it, as DSH does. */
  folder: string
  onHost: (path: string) => boolean
}

export function distroSearch(stock: ToolDefinition, { gangway, scope, folder, onHost }: SearchSite): ToolDefinition {
  const shown = (path: string) => (path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : path)
  return {
    ...stock,
    async execute(given, exec) {
      const args = given as { pattern: string; path?: string }
      const { signal } = exec
      // With no agent, DSH's rg does not start in the workspace, which is on the share.
      if (onHost(args.path ?? '')) return stock.execute(args, { ...exec, agent: undefined })
      if (stock.name === 'glob') {
        const { paths } = whole(await gangway.call('search.glob', { ...scope(), ...parseGlobArgs(args), limit }, { signal }))
        return { root: shown(args.path ?? '.'), paths: paths.map(shown) }
      }
      const { matches } = whole(await gangway.call('search.grep', { ...scope(), ...parseGrepArgs(args), limit }, { signal }))
      return { matches: matches.map(({ path, line, text }) => ({ path: shown(path), lineNumber: line, line: text })) }
    },
  }
}

function whole<Found extends { truncated: boolean }>(found: Found): Found {
  if (found.truncated) throw new HarnessError(`there are more than ${String(limit)} results; narrow the pattern or the path`, 'SEARCH_RAW_OUTPUT_OVERFLOW')
  return found
}
