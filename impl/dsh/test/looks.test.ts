import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setImmediate as pause } from 'node:timers/promises'
import { distroFiles } from '../src/files.ts'
import type { Site } from '../src/site.ts'

/** The file service of a tool, or of DSH itself, over a file that is "then" to a look and "now" to any other call. */
function filesOf(tool?: string) {
  const calls: string[] = []
  const call = (method: string, { reach }: { reach?: boolean }) => {
    calls.push(reach === true ? `${method}, with reach` : method)
    const version = method === 'workspaces.look' ? 'then' : 'now'
    const info = { type: 'file', size: version.length, version }
    return pause({ distro: 'Ubuntu', path: '/app/a', realPath: '/app/a', info, stat: { info }, text: version, bytes: btoa(version) })
  }
  const place = { workspace: '\\\\wsl.localhost\\Ubuntu\\app', distro: 'Ubuntu', linux: '/app' }
  return { calls, files: distroFiles({ place, call, grants: [], tool: tool && { name: tool } } as unknown as Site) }
}

void test('a read takes one call, and a second question is asked afresh', async () => {
  const { calls, files } = filesOf('read')
  const target = await files.resolve('a')
  assert.deepEqual([(await files.stat(target))?.version, await files.readText(target), calls], ['then', 'then', ['workspaces.look']])
  assert.equal(await files.readText(target), 'now')
})

void test('a caller that has paused gets nothing from the look', async () => {
  const { files } = filesOf('read')
  const target = await files.resolve('a')
  await pause()
  assert.deepEqual([(await files.stat(target))?.version, await files.readText(target)], ['now', 'now'])
})

void test('a cancelled call, and a picture over its cap, are left to Gangway to refuse', async () => {
  const { calls, files } = filesOf('read_image')
  await files.stat(await files.resolve('a'), AbortSignal.abort())
  await files.readBytes(await files.resolve('a'), undefined, 3)
  await files.readBytes(await files.resolve('a'), undefined, 4)
  assert.deepEqual(calls, ['workspaces.look', 'fs.stat', 'workspaces.look', 'fs.readBytes', 'workspaces.look'])
})

for (const [tool, path, expected] of [
  [undefined, '/app/AGENTS.md', ['workspaces.look, with reach']],
  [undefined, '/app/notes.md', ['fs.resolve', 'fs.stat']],
  ['unknown', '/app/AGENTS.md', ['fs.resolve', 'fs.stat']],
] as const) {
  void test(`${tool ?? 'DSH'} has the facts of ${path} from ${expected.join(' and ')}`, async () => {
    const { calls, files } = filesOf(tool)
    await files.stat(await files.resolve(path))
    assert.deepEqual(calls, expected)
  })
}
