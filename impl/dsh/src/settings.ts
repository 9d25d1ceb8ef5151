// The config of the plugin's row. It is checked here and not by a schema, whose refusal would stop all of DSH.
import { failure } from './dsh.ts'

const parts = ['tools', 'terminal', 'wslxTools', 'escalationFix', 'settingsPage', 'picker', 'viewer'] as const
const opening = ['host.openPath', 'host.openTextFile', 'session/openWorkspacePath']

export type Part = (typeof parts)[number]

export interface Config {
  /** A part whose switch is wrong has the cause in the place of true or false. */
  parts: Record<Part, boolean | Error>
  /** Those causes, each once. */
  problems: string[]
  intercept: string[]
  /** Any other key is a setting of Gangway's, which checks it. */
  settings: Record<string, unknown>
}

export function misconfigured(cause: string): Error {
  return failure('INVALID_CONFIG', `Gangway has a wrong setting: ${cause.replace(/\.$/, '')}. Settings are in the row "gangway" of the profile's ` +
    `cordis.patch.yml, and in .gangway/config.json. The row also takes intercept, and the switches ${parts.join(', ')}.`)
}

export function readConfig(given: unknown): Config {
  const wrong = (key: string, value: unknown, wanted: string) => misconfigured(`${key} must be ${wanted}, not ${JSON.stringify(value)}`)
  const isTable = typeof (given ?? {}) === 'object' && !Array.isArray(given)
  const { intercept = opening, ...rest } = (isTable ? given ?? {} : {}) as Record<string, unknown>
  const switched = (part: Part) => {
    const value = rest[part] ?? true
    if (!isTable) return wrong('the config', given, 'keys and their values')
    return typeof value === 'boolean' ? value : wrong(part, value, 'true or false')
  }
  const config: Config = {
    parts: Object.fromEntries(parts.map((part) => [part, switched(part)])) as Config['parts'],
    problems: [],
    intercept: [],
    settings: Object.fromEntries(Object.entries(rest).filter(([key]) => !parts.includes(key as Part))),
  }
  if (Array.isArray(intercept) && intercept.every((method) => typeof method === 'string')) config.intercept = intercept
  else if (config.parts.viewer === true) config.parts.viewer = wrong('intercept', intercept, 'a list of methods')
  config.problems = [...new Set(Object.values(config.parts).flatMap((part) => (part instanceof Error ? part.message : [])))]
  return config
}
