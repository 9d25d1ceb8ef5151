// What can be told about a workspace when Gangway cannot be asked.
import { readdirSync, readFileSync } from 'node:fs'
import { homedir, userInfo } from 'node:os'
import { join } from 'node:path'

/** Those of Gangway's settings that say where things lie. They may be the very ones that it has refused. */
export interface Whereabouts {
  profileDir?: unknown
  shareRoots?: unknown
}

export function isWithin(folder: string, path: string): boolean {
  const comparable = (text: string) => `${text.replaceAll('\\', '/').replace(/^\/\/\?\/(?=.:)|\/+$/g, '').toLowerCase()}/`
  return comparable(path).startsWith(comparable(folder))
}

/** True only for a folder that is on no share, and in no workspace that Gangway has on record as connected. */
export function isSurelyHosts(workspace: string, { profileDir, shareRoots }: Whereabouts): boolean {
  if (/^[\\/]{2}(?!\?[\\/].:)/.test(workspace)) return false
  try {
    const theirs = [...((shareRoots ?? []) as string[]), ...connectedFolders((profileDir ?? defaultProfile()) as string)]
    return !theirs.some((folder) => isWithin(folder, workspace))
  } catch {
    return false
  }
}

function defaultProfile(): string {
  const named = process.env.GANGWAY_PROFILE_DIR ?? ''
  if (named !== '') return named
  // Like Gangway, ask Windows and not %USERPROFILE%.
  return process.platform === 'win32' ? userInfo().homedir : homedir()
}

/** Reads what impl/workspace/records.go writes. */
function connectedFolders(profile: string): string[] {
  const records = join(profile, '.gangway', 'workspaces')
  try {
    const names = readdirSync(records).filter((name) => name.endsWith('.json'))
    return names.map((name) => (JSON.parse(readFileSync(join(records, name), 'utf8')) as { workspace: string }).workspace)
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return []
    throw error
  }
}
