// The little that the plugin must tell about a path without asking Gangway, since DSH wants the answer at once.

/** Where a WSL workspace lies. */
export interface Place {
  /** The folder as the host spells it. */
  workspace: string
  distro: string
  linux: string
  /** The host's path of the distro's root. A folder on a drive has none. */
  share?: string
}

const slashed = (path: string) => path.replaceAll('\\', '/').replace(/^\/\/\?\/UNC(?=\/)/i, '/').replace(/^\/\/\?\/(?=.:)|\/+$/g, '')

/** What follows a host folder in a host path, with a slash first, or undefined for a path outside it. */
export function below(folder: string, path: string): string | undefined {
  const [outer, inner] = [slashed(folder), slashed(path)]
  return `${inner}/`.toLowerCase().startsWith(`${outer}/`.toLowerCase()) ? inner.slice(outer.length) : undefined
}

export const isWithin = (folder: string, path: string) => below(folder, path) !== undefined
export const isAnchored = (path: string) => /^([\\/]|~([\\/]|$)|[a-z]:[\\/])/i.test(path)

/** The place of a distro's root, for a path on one of the two shares that Windows itself has. */
export function shareOf(path: string): Place | undefined {
  const [, root, distro] = /^\/\/(wsl\$|wsl\.localhost)\/([^/]+)/i.exec(slashed(path)) ?? []
  if (root === undefined || distro === undefined) return undefined
  const share = `\\\\${root}\\${distro}`
  return { workspace: share, distro, linux: '/', share }
}

export const join = (folder: string, name: string) => (folder.endsWith('/') ? folder + name : `${folder}/${name}`)

/** A Linux path relative to a folder, or undefined for one outside it. */
export function relative(folder: string, path: string): string | undefined {
  return join(path, '').startsWith(join(folder, '')) ? path.slice(join(folder, '').length) : undefined
}

export function hostSpelling({ workspace, linux, share }: Place, path: string): string {
  const inside = relative(linux, path)
  const [root, rest] = inside === undefined ? [share, path.slice(1)] : [workspace, inside]
  if (root === undefined) return path
  if (rest === '') return root
  return root.startsWith('/') ? join(root, rest) : `${root.replace(/\\$/, '')}\\${rest.replaceAll('/', '\\')}`
}

export function linuxSpelling({ workspace, linux, share }: Place, path: string): string | undefined {
  const inside = below(workspace, path)
  if (inside !== undefined) return inside === '' ? linux : join(linux, inside.slice(1))
  const onShare = share === undefined ? undefined : below(share, path)
  return onShare === '' ? '/' : onShare
}
