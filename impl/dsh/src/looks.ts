// DSH resolves a path, then asks for the file's facts, and then for its content. For the callers that are known to
// do so without a pause, one call of Gangway's fetches all three.
import type { FsTarget } from '@deepseek-ai/dsh-fs'
import type { Result } from './protocol.ts'
import type { Site } from './site.ts'

type Look = Result<'workspaces.look'>

const readers = new Map<string, { text: true } | { bytes: true }>([['read', { text: true }], ['str_replace_editor', { text: true }], ['read_image', { bytes: true }]])

/** Whether it is a file that DSH seeks before each step, and after each file tool, to find a project's instructions. */
export const isProbed = (path: string) => /[\\/](\.git|(AGENTS|CLAUDE)(\.local)?\.md)$/.test(path)

const seen = new Map<FsTarget, Look>()

/** Resolves a path. DSH's own probe does not wait again for a distro that is out of reach. */
export async function look({ call, tool }: Site, path: string, signal: AbortSignal | undefined, targetOf: (found: Look) => FsTarget): Promise<FsTarget> {
  const parts = tool === undefined ? isProbed(path) && { reach: true } : readers.get(tool.name)
  if (!parts) return targetOf(await call('fs.resolve', { path }, { signal }))
  const found = await call('workspaces.look', { path, ...parts }, { signal })
  const target = targetOf(found)
  seen.set(target, found)
  // This runs once no promise is left to settle: a caller that has waited for anything real asks afresh.
  process.nextTick(() => seen.delete(target))
  return target
}

/** Gives a part of the look that has just made this target, once. A call that is cancelled must fail, and so gets none. */
export function recall<Part extends 'stat' | 'text' | 'bytes'>(target: FsTarget, part: Part, signal: AbortSignal | undefined): Look[Part] | undefined {
  const found = seen.get(target)
  if (found === undefined || signal?.aborted === true) return undefined
  seen.set(target, { ...found, [part]: undefined })
  return found[part]
}
