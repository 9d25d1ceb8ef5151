// The browser's half: it frames Gangway's pages in DSH's, and sends clicked paths to the viewer.

interface FlowProps {
  open: boolean
  onPicked: (path: string) => void
  onCancel: () => void
}

interface Occupant {
  component: React.ComponentType<FlowProps>
  inject?: () => object
}

/** The services of DSH's page that the plugin uses. */
interface PageContext {
  effect: (start: () => () => void) => void
  sessions: { list: { getSnapshot: () => { current?: string; byId: Record<string, { cwd?: string } | undefined> } } }
  slots: {
    inject: (name: string, fill: () => unknown) => void
    register: <Props>(options: { name: string; [option: string]: unknown }, component: React.ComponentType<Props>) => unknown
    entries: (name: string) => Occupant[]
  }
}

declare const __ModuleLoader__: {
  load: (module: { id: string; factory: (require: (name: 'react') => typeof React) => object }) => void
}

__ModuleLoader__.load({
  id: 'gangway-dsh',
  factory(require) {
    const { createElement: h, useEffect, useRef, useState } = require('react')
    const isDark = () => document.body.hasAttribute('data-ds-dark-theme')

    function address(page: string, query: Record<string, string> = {}): string {
      const look = { theme: isDark() ? 'dark' : 'light', lang: document.documentElement.lang }
      return `/gangway/${page}?${new URLSearchParams({ ...query, ...look }).toString()}`
    }

    function Settings() {
      const style = { width: '100%', height: '100%', minHeight: 480, border: 0, borderRadius: 12, display: 'block' }
      return h('iframe', { title: 'WSL', src: address(''), style })
    }

    function Picker({ onPicked, onCancel, onLocal }: FlowProps & { onLocal: () => void }) {
      const dialog = useRef<HTMLDialogElement>(null)
      const frame = useRef<HTMLIFrameElement>(null)
      useEffect(() => dialog.current?.showModal(), [])
      useEffect(() => {
        const hear = ({ source, origin, data }: MessageEvent<{ type: string; windows: string }>) => {
          if (source !== frame.current?.contentWindow || origin !== location.origin) return
          if (data.type === 'gangway.picked') onPicked(data.windows)
          if (data.type === 'gangway.local') onLocal()
          if (data.type === 'gangway.cancelled') onCancel()
        }
        addEventListener('message', hear)
        return () => { removeEventListener('message', hear) }
      }, [onPicked, onCancel, onLocal])
      const style = { width: 'min(820px, 90vw)', height: 'min(560px, 85vh)', border: 0, display: 'block' }
      return h('dialog', { ref: dialog, style: { padding: 0, border: '1px solid #8884', borderRadius: 12 }, onCancel },
        h('iframe', { ref: frame, title: 'WSL', src: address('picker', { local: '' }), style }))
    }

    /** A local folder is left to the picker that DSH has in the same slot. */
    function addWorkspaceFlow(ctx: PageContext, slot: string) {
      function OpenFlow(props: FlowProps): React.ReactNode {
        const [local, setLocal] = useState(false)
        const stock = ctx.slots.entries(slot).find(({ component }) => component !== Flow)
        if (local && stock !== undefined) return h(stock.component, { ...props, ...stock.inject?.() })
        return h(Picker, { ...props, onLocal: () => { setLocal(true) } })
      }
      const Flow = (props: FlowProps): React.ReactNode => (props.open ? h(OpenFlow, props) : null)
      ctx.slots.inject(slot, () => ctx.slots.register({ name: slot, priority: -1 }, Flow))
    }

    /** Answers DSH's calls to open a path. If the browser blocks the tab, the call goes on to DSH. */
    function interceptOpening(ctx: PageContext, methods: string[]): () => void {
      const send = fetch.bind(window)
      window.fetch = (input, init) => {
        const { pathname } = new URL(input instanceof Request ? input.url : input, location.href)
        if (typeof init?.body !== 'string' || !methods.some((method) => pathname === `/api/${method}`)) return send(input, init)
        const { rpcId, payload } = JSON.parse(init.body) as { rpcId: string; payload: { path: string } }
        const { current = '', byId } = ctx.sessions.list.getSnapshot()
        // A Linux path does not name its distro. Where DSH runs inside WSL, its folder is one too, and the file is DSH's own.
        const folder = byId[current]?.cwd ?? '/'
        if (open(address('view', { path: payload.path, ...(!folder.startsWith('/') && { workspace: folder }) })) === null) return send(input, init)
        return Promise.resolve(Response.json({ type: 'server-response', rpcId, result: { ok: true, value: { opened: true } } }))
      }
      return () => { window.fetch = send }
    }

    function apply(ctx: PageContext): void {
      const meta = document.querySelector<HTMLMetaElement>('meta[name=gangway]')
      if (meta === null) return
      const on = JSON.parse(decodeURIComponent(meta.content)) as { settingsPage: boolean; picker: boolean; viewer: boolean; intercept: string[] }
      if (on.settingsPage) {
        ctx.slots.inject('settings.section', () => ctx.slots.register({ name: 'settings.section', id: 'wsl', order: 90, label: 'WSL' }, Settings))
      }
      if (on.picker) {
        addWorkspaceFlow(ctx, 'sidebar.workspaces.directoryFlow')
        addWorkspaceFlow(ctx, 'conversation.hero.workspace.directoryFlow')
      }
      if (on.viewer) ctx.effect(() => interceptOpening(ctx, on.intercept))
    }

    return { inject: ['slots', 'sessions'], apply }
  },
})
