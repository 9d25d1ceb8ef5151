package guest

import (
	"cmp"
	"embed"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"github.com/gangway-wsl/gangway/fakes/wsl"
)

//go:embed all:skeleton
var skeleton embed.FS

// flavourFile marks a disk that borrows its programs from the host. An imported one may bring its own.
const flavourFile = "/etc/fakewsl-flavour"

const gnuFlavour = "gnu"

// provision fills a new disk. It holds only what a distro's user may change: see borrowPrograms for the rest.
func provision(root string, flavour wsl.Flavour) error {
	name := cmp.Or(string(flavour), gnuFlavour)
	var b builder
	for _, folder := range []string{wsl.Home, "/etc/profile.d", "/usr/local/bin", "/usr/bin", "/opt", "/tmp", "/var/tmp"} {
		b.folder(root+folder, 0o755)
	}
	b.folder(root+"/root", 0o700)
	for _, folder := range []string{"/tmp", "/var/tmp"} {
		b.do("opening "+folder, func() error { return os.Chmod(root+folder, os.ModeSticky|0o777) })
	}
	for _, layer := range []string{"common", name} {
		b.do("unpacking "+layer, func() error { return unpack(path.Join("skeleton", layer), root) })
	}
	b.file(root+flavourFile, name, 0o644)
	b.do("handing over the home", func() error { return giveToDev(root + wsl.Home) })
	for _, folder := range []string{"bin", "sbin", "lib", "lib64"} {
		b.symlink("usr/"+folder, root+"/"+folder)
	}
	b.symlink("../run", root+"/var/run")
	b.symlink("/proc/self/mounts", root+"/etc/mtab")
	if flavour == wsl.Busybox {
		installBusybox(&b, root+"/usr/bin")
	} else if exists(stagedGoRoot) {
		b.symlink("../go/bin/go", root+"/usr/local/bin/go")
	}
	return b.err
}

func unpack(layer, root string) error {
	files, err := fs.Sub(skeleton, layer)
	if err != nil {
		return err
	}
	return os.CopyFS(root, files)
}

func giveToDev(home string) error {
	return filepath.WalkDir(home, func(file string, _ fs.DirEntry, err error) error {
		return cmp.Or(err, os.Lchown(file, wsl.UID, wsl.UID))
	})
}

func installBusybox(b *builder, bin string) {
	for _, program := range []string{"busybox", "bwrap", "rg"} {
		b.copyProgram("/usr/bin/"+program, path.Join(bin, program))
	}
	var applets []byte
	b.do("listing busybox's applets", func() (err error) {
		applets, err = exec.Command("/usr/bin/busybox", "--list").Output() // It ends at once.
		return err
	})
	for applet := range strings.FieldsSeq(string(applets)) {
		// A Debian build has some applets that would make this look like another family.
		if applet != "busybox" && !strings.HasPrefix(applet, "dpkg") && !strings.HasPrefix(applet, "rpm") {
			b.symlink("busybox", path.Join(bin, applet))
		}
	}
}
