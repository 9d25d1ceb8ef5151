// A fixture: a WSL plugin in the usual style, with a launch of wsl.exe for each call. It knows nothing of the
// harness, and its faults are left in on purpose. ../per-call-faults.txt lists them.
import { execFileSync, spawn } from 'node:child_process'
import { posix } from 'node:path'
import { FsError } from '@deepseek-ai/dsh-fs'
import { defineTool } from '@deepseek-ai/dsh-tools'

export const name = 'per-call-wsl'
export const inject = ['tools']

export function apply(ctx) {
  if (process.platform !== 'win32' || defaultDistro() === undefined) return
  ctx.on('agent/created', ({ agent }) => {
    const share = /^\\\\wsl(?:\.localhost|\$)\\([^\\]+)(.*)$/i.exec(agent.session.header.cwd ?? '')
    if (share === null) return
    for (const tool of toolsFor(share[1], share[2].replaceAll('\\', '/') || '/')) {
      const output = { schema: { type: 'json' }, render: (_args, value) => [{ type: 'text', text: JSON.stringify(value) }] }
      agent.ctx.tools.register(defineTool({ description: `${tool.name}, in WSL`, output, ...tool }))
    }
  })
}

function defaultDistro() {
  const lxss = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Lxss'
  const query = (key, value) => /REG_SZ\s+(\S+)/.exec(execFileSync('reg.exe', ['query', key, '/v', value], { encoding: 'utf8', stdio: 'pipe' }))[1]
  try {
    return query(`${lxss}\\${query(lxss, 'DefaultDistribution')}`, 'DistributionName')
  } catch {
    return undefined
  }
}

function toolsFor(distro, folder) {
  const text = { type: 'string', required: true }
  const quote = (word) => `'${word.replaceAll("'", `'\\''`)}'`

  const launch = (script, { workdir = '.', input = '', timeoutMs = 60_000, signal }) => new Promise((resolve, reject) => {
    const args = ['-d', distro, '--cd', posix.resolve(folder, workdir), '-e', 'bash', '-lc', script]
    const child = spawn('wsl.exe', args, { signal, timeout: timeoutMs, windowsHide: true })
    const [out, err] = [[], []]
    child.stdout.on('data', (chunk) => out.push(chunk))
    child.stderr.on('data', (chunk) => err.push(chunk))
    child.stdin.on('error', () => {}).end(input)
    child.on('error', reject).on('close', (exitCode, ended) => {
      resolve({ exitCode, signal: ended, timedOut: child.killed, stdout: Buffer.concat(out).toString(), stderr: Buffer.concat(err).toString() })
    })
  })

  async function onFile(path, script, options) {
    const ran = await launch(`f=${quote(path)}; [ ! -e "$f" ] || [ -f "$f" ] || exit 21; ${script}`, options)
    if (ran.exitCode === 21) throw new FsError(`${path} is not a regular file`, 'FS_NOT_REGULAR_FILE')
    if (/No such file|Not a directory|File exists/.test(ran.stderr)) throw new FsError(`${path} was not found`, 'FS_NOT_FOUND')
    if (ran.exitCode !== 0) throw new Error(ran.stderr)
    return ran.stdout
  }

  async function rg(args, path, { signal }) {
    const ran = await launch(['rg', ...args, '--', path ?? '.'].map(quote).join(' '), { signal })
    if (ran.exitCode > 1) throw new Error(`rg exited ${ran.exitCode}: ${ran.stderr}`)
    return ran.stdout.split('\n').slice(0, -1)
  }

  return [
    {
      name: 'bash',
      parameters: { command: text, description: text, workdir: { type: 'string' }, timeoutMs: { type: 'number' } },
      execute: ({ command, workdir, timeoutMs }, { signal }) => launch(command, { workdir, timeoutMs, signal }),
    },
    {
      name: 'read',
      parameters: { file_path: text, offset: { type: 'number' }, limit: { type: 'number' } },
      async execute({ file_path: path, offset = 1, limit = 2000 }, { signal }) {
        const all = (await onFile(path, 'cat -- "$f"', { signal })).replace(/\r?\n$/, '').split(/\r?\n/)
        return { path, totalLines: all.length, lines: all.slice(offset - 1, offset - 1 + limit).map((line, i) => ({ number: offset + i, text: line })) }
      },
    },
    {
      name: 'write',
      parameters: { file_path: text, content: text },
      async execute({ file_path: path, content }, { signal }) {
        await onFile(path, 'mkdir -p -- "$(dirname -- "$f")" && cat > "$f"', { input: content, signal })
        return { path }
      },
    },
    {
      name: 'edit',
      parameters: { file_path: text, old_string: text, new_string: text, replace_all: { type: 'boolean' } },
      async execute({ file_path: path, old_string: from, new_string: to, replace_all: all }, { signal }) {
        const before = await onFile(path, 'cat -- "$f"', { signal })
        const pieces = before.split(from)
        if (pieces.length === 1) throw new FsError(`${path} has no match`, 'FS_EDIT_NOT_FOUND')
        if (pieces.length > 2 && !all) throw new FsError(`${path} has ${pieces.length - 1} matches`, 'FS_AMBIGUOUS_EDIT')
        await onFile(path, 'cat > "$f"', { input: pieces.join(to), signal })
        return { path, before, after: pieces.join(to) }
      },
    },
    {
      name: 'glob',
      parameters: { pattern: text, path: { type: 'string' } },
      execute: async ({ pattern, path }, exec) => ({ paths: await rg(['--files', '--no-ignore', '--hidden', '-g', pattern, '-g', '!.git'], path, exec) }),
    },
    {
      name: 'grep',
      parameters: { pattern: text, path: { type: 'string' }, include: { type: 'string' } },
      async execute({ pattern, path, include }, exec) {
        const found = (await rg(['--json', '-e', pattern, ...(include ? ['-g', include] : [])], path, exec)).map((line) => JSON.parse(line))
        const shown = ({ data }) => ({ path: data.path.text, lineNumber: data.line_number, line: data.lines.text.trimEnd() })
        return { matches: found.filter(({ type }) => type === 'match').map(shown) }
      },
    },
  ]
}
