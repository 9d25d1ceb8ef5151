package web

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gangway-wsl/gangway/impl/paths"
	"github.com/gangway-wsl/gangway/spec/protocol"
)

// The most entries of a folder, and lines of a file, that a browser is asked to hold.
const (
	maxLinks = 5000
	maxLines = 200_000
)

// viewer draws one subject.
type viewer struct {
	*page
	*subject
	query url.Values
}

func (s *Server) view(w http.ResponseWriter, r *http.Request) {
	v := viewer{page: newPage(w, r), query: r.URL.Query()}
	line, err := strconv.ParseUint(cmp.Or(v.query.Get("line"), "0"), 10, 31)
	switch {
	case !fromLoopback(r):
		err = protocol.Errorf(protocol.Forbidden, "the viewer serves only this machine, whatever the setting remote says")
	case err != nil:
		err = protocol.Errorf(protocol.InvalidParams, "line must be a number, counted from 1, not %q", v.query.Get("line"))
	default:
		v.subject, err = s.fetch(r.Context(), v.query)
	}
	if err != nil {
		w.WriteHeader(statusOf(err))
		v.begin(w, "viewer", v.say("viewer.title"))
		v.failure(err, s.Settings.Host())
		return
	}
	out := bufio.NewWriterSize(w, 32<<10)
	defer out.Flush()
	v.begin(out, "viewer", path.Base(v.place.Rest)+" · "+v.say("viewer.title"))
	v.header()
	switch v.kind {
	case protocol.Directory:
		v.folder()
	case protocol.File:
		v.file(r.Context(), out, int(line))
	default:
		v.state(v.say("viewer.special"), v.say("viewer.special.text"))
	}
}

// link gives the address of a place near the subject, in the same look.
func (v viewer) link(rest string) string {
	query := url.Values{"path": {v.spell(rest)}}
	for name, value := range map[string]string{"distro": v.distro, "theme": v.theme, "lang": v.query.Get("lang")} {
		if value != "" {
			query.Set(name, value)
		}
	}
	return "view?" + query.Encode()
}

func (v viewer) header() {
	v.printf(`<header><nav class="crumbs" aria-label="%s"><a href="%s">%s</a>`, v.say("path"), v.link("/"), cmp.Or(v.distro, strings.TrimSuffix(v.spell("/"), `\`)))
	var walked strings.Builder
	for name := range strings.FieldsFuncSeq(v.place.Rest, func(r rune) bool { return r == '/' }) {
		walked.WriteString("/" + name)
		v.printf(`<a href="%s">%s</a>`, v.link(walked.String()), name)
	}
	facts := ""
	if v.kind == protocol.File {
		facts = SizeText(v.size)
	}
	v.printf(`</nav><span class="muted">%s</span><button disabled data-copy="%s">%s</button></header>`, facts, v.spell(v.place.Rest), v.say("copyPath"))
}

func (v viewer) state(title, text string) {
	v.printf(`<main class="state"><h2>%s</h2><p>%s</p></main>`, title, text)
}

func (v viewer) failure(err error, host paths.Host) {
	code := protocol.CodeOf(err)
	if code != protocol.DistroStopped {
		v.state(cmp.Or(v.say("error."+string(code)), v.say("error")), err.Error())
		return
	}
	// The button warms the distro that the same words choose.
	shared, _ := host.Parse(v.query.Get("path"))
	distro, workspace := v.query.Get("distro"), v.query.Get("workspace")
	if workspace == "" {
		distro = cmp.Or(distro, shared.Distro)
	}
	v.printf(`<main class="state"><h2>%s</h2><p>%s</p><button disabled class="primary" data-start="%s" data-workspace="%s">%s</button></main>`,
		v.say("stopped", "{distro}", cmp.Or(distro, v.say("theDistro"))), v.say("stopped.text"), distro, workspace, v.say("start"))
}

func (v viewer) folder() {
	if len(v.entries) == 0 {
		v.state(v.say("viewer.emptyFolder"), "")
		return
	}
	slices.SortFunc(v.entries, func(a, b protocol.Entry) int {
		if a.Type != b.Type {
			return cmp.Compare(a.Type, b.Type) // directory, file, other
		}
		return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
	})
	if len(v.entries) > maxLinks {
		v.banner("viewer.cutFolder", strconv.Itoa(maxLinks), strconv.Itoa(len(v.entries)))
	}
	v.printf(`<main><ul class="entries">`)
	for _, entry := range v.entries[:min(len(v.entries), maxLinks)] {
		size := ""
		if entry.Type == protocol.File {
			size = SizeText(entry.Size)
		}
		v.printf(`<li><a class="%s" href="%s">%s</a><span class="muted">%s</span></li>`, entry.Type, v.link(path.Join(v.place.Rest, entry.Name)), entry.Name, size)
	}
	v.printf(`</ul></main>`)
}

func (v viewer) banner(key, shown, all string) {
	v.printf(`<p class="notice warning" role="status">%s</p>`, v.say(key, "{shown}", shown, "{all}", all))
}

func (v viewer) file(ctx context.Context, out *bufio.Writer, line int) {
	// Windows' tools write UTF-16 with a BOM. What is not valid becomes U+FFFD.
	text, _, _ := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), v.content.buffer.String())
	switch {
	case strings.ContainsRune(text, 0):
		v.state(v.say("viewer.binary"), v.say("viewer.binary.text"))
		return
	case text == "":
		v.state(v.say("viewer.empty"), "")
		return
	}
	if start := firstLines(text, maxLines); len(start) < len(text) {
		v.banner("viewer.cutLines", strconv.Itoa(maxLines), SizeText(v.size))
		text = start
	} else if v.content.cut {
		v.banner("viewer.cut", SizeText(v.content.limit), SizeText(max(v.size, v.content.limit)))
		text = strings.TrimSuffix(text, "\uFFFD") // half a character
	}
	text = strings.ReplaceAll(text, "\r\n", "\n")
	writeListing(out, spansOf(ctx, path.Base(v.place.Rest), text), strings.Count(text, "\n")+1, line)
}

func firstLines(text string, most int) string {
	end := 0
	for line := range strings.Lines(text) {
		if most--; most < 0 {
			break
		}
		end += len(line)
	}
	return text[:end]
}

// SizeText writes an amount of bytes for people.
func SizeText(bytes int64) string {
	amount, unit := float64(bytes), 0
	for ; amount >= 1024 && unit < 4; unit++ {
		amount /= 1024
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", amount), ".0") + " " + [...]string{"B", "KiB", "MiB", "GiB", "TiB"}[unit]
}
