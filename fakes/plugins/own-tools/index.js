// A fixture: a WSL plugin that leaves DSH's tools alone, and adds its own. They take no notice of the session's
// folder, and have their own arguments, values and ways to fail. It knows nothing of the harness.
import { execFile } from 'node:child_process'
import { defineTool } from '@deepseek-ai/dsh-tools'

export const inject = ['tools']

function launch(distro, cwd, words, { signal }, input = '') {
  return new Promise((resolve) => {
    const child = execFile('wsl.exe', ['-d', distro, '--cd', cwd, '-e', ...words], { signal, maxBuffer: Infinity }, (_error, stdout, stderr) => {
      resolve({ exit_code: child.exitCode, stdout, stderr })
    })
    child.stdin.on('error', () => {}).end(input)
  })
}

export function apply(ctx) {
  if (process.platform !== 'win32') return
  const text = { type: 'string', required: true }
  const output = { schema: { type: 'json' }, render: (_args, value) => [{ type: 'text', text: JSON.stringify(value) }] }
  const add = (name, parameters, execute) => {
    ctx.tools.register(defineTool({ name, description: name, parameters: { distro: text, ...parameters }, output, execute }))
  }
  add('wsl_exec', { cmd: text, cwd: { type: 'string' } }, ({ distro, cmd, cwd = '~' }, exec) => launch(distro, cwd, ['bash', '-lc', cmd], exec))
  add('wsl_read_file', { path: text }, async ({ distro, path }, exec) => {
    const ran = await launch(distro, '~', ['timeout', '5', 'cat', '--', path], exec)
    if (ran.exit_code !== 0) throw new Error(ran.stderr)
    return ran.stdout
  })
  add('wsl_write_file', { path: text, text }, async ({ distro, path, text: content }, exec) => {
    const ran = await launch(distro, '~', ['timeout', '5', 'sh', '-c', 'mkdir -p "${1%/*}" && cat > "$1"', 'sh', path], exec, content)
    return ran.exit_code === 0 ? { ok: true } : { ok: false, why: ran.stderr }
  })
}
