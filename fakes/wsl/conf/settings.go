package conf

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gangway-wsl/gangway/fakes/wsl/prose"
)

// Distro is what the fake uses of /etc/wsl.conf.
type Distro struct {
	Automount bool
	// MountRoot ends with a slash.
	MountRoot          string
	Interop            bool
	AppendWindowsPath  bool
	GenerateResolvConf bool
	GUIApplications    bool
	Hostname           string
	DefaultUser        string
	Umask              int
	Warnings           []prose.Text
}

// ParseDistro reads /etc/wsl.conf. A syntax error, such as a BOM or a line that starts with ";", voids the rest.
func ParseDistro(content []byte) Distro {
	d := Distro{
		Automount: true, MountRoot: "/mnt", Interop: true, AppendWindowsPath: true,
		GenerateResolvConf: true, GUIApplications: true, Umask: 0o022,
	}
	keys := map[string]*key{
		"automount.enabled":          boolean(&d.Automount),
		"automount.root":             text(&d.MountRoot),
		"interop.enabled":            boolean(&d.Interop),
		"interop.appendwindowspath":  boolean(&d.AppendWindowsPath),
		"network.generateresolvconf": boolean(&d.GenerateResolvConf),
		"network.hostname":           text(&d.Hostname),
		"general.guiapplications":    boolean(&d.GUIApplications),
		"user.default":               text(&d.DefaultUser),
		"filesystem.umask":           integer(&d.Umask),
	}
	checkOnly(keys, boolean, `automount.mountFsTab automount.ldconfig boot.systemd boot.protectBinfmt network.generateHosts
		time.useWindowsTimezone fileServer.enabled fileServer.logTruncate gpu.enabled gpu.appendLibPath`)
	checkOnly(keys, text, "automount.options boot.command fileServer.logFile")
	keys["automount.cgroups"] = choice("v1", "v2")
	checkOnly(keys, integer, "boot.initTimeout fileServer.logLevel")
	d.Warnings = parse("/etc/wsl.conf", string(content), keys, false)
	d.MountRoot = strings.TrimSuffix(d.MountRoot, "/") + "/"
	return d
}

// Machine is what the fake uses of .wslconfig.
type Machine struct {
	// IdleTimeout is how long a distro outlives its last client. A negative one is for ever.
	IdleTimeout time.Duration
	Warnings    []prose.Text
}

// ParseMachine reads .wslconfig, which is UTF-8 unless a BOM says otherwise. A syntax error costs only its line.
func ParseMachine(file string, content []byte) Machine {
	idleMilliseconds := 15000
	keys := map[string]*key{"general.instanceidletimeout": integer(&idleMilliseconds)}
	checkOnly(keys, size, "wsl2.memory wsl2.swap wsl2.defaultVhdSize experimental.swiotlb")
	checkOnly(keys, integer, `wsl2.processors wsl2.vmIdleTimeout wsl2.kernelBootTimeout wsl2.maxCrashDumpCount wsl2.kernelDebugPort
		wsl2.distributionStartTimeout wsl2.mountDeviceTimeout wsl2.dhcpTimeout experimental.initialAutoProxyTimeout`)
	checkOnly(keys, boolean, `wsl2.localhostForwarding wsl2.guiApplications wsl2.nestedVirtualization wsl2.debugConsole wsl2.safeMode
		wsl2.firewall wsl2.dnsTunneling wsl2.dnsProxy wsl2.autoProxy wsl2.earlyBootLogging wsl2.virtio9p wsl2.virtiofs wsl2.virtio
		wsl2.gpuSupport wsl2.telemetry wsl2.hostFileSystemAccess wsl2.hardwarePerformanceCounters wsl2.dhcp wsl2.ipv6
		wsl2.loadDefaultKernelModules wsl2.isolateDistroCgroup experimental.sparseVhd experimental.hostAddressLoopback
		experimental.bestEffortDnsParsing experimental.setVersionDebug experimental.virtioFsAggregateShares`)
	checkOnly(keys, text, `wsl2.kernel wsl2.kernelModules wsl2.kernelCommandLine wsl2.swapFile wsl2.vmSwitch wsl2.systemDistro
		wsl2.debugConsoleLogFile wsl2.crashDumpFolder wsl2.loadKernelModules wsl2.macAddress general.distributionInstallPath
		experimental.ignoredPorts experimental.dnsTunnelingIpAddress`)
	keys["wsl2.networkingmode"] = choice("Bridged", "Consomme", "Mirrored", "Nat", "None", "VirtioProxy")
	keys["experimental.automemoryreclaim"] = choice("Disabled", "DropCache", "Gradual")
	for _, moved := range []string{"networkingmode", "firewall", "dnstunneling", "autoproxy"} {
		keys["experimental."+moved] = keys["wsl2."+moved]
	}
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), content) // It replaces what it cannot decode.
	warnings := parse(file, strings.ReplaceAll(string(decoded), "\r\n", "\n"), keys, true)
	return Machine{IdleTimeout: time.Duration(idleMilliseconds) * time.Millisecond, Warnings: warnings}
}

// key is a setting that WSL knows.
type key struct {
	// set stores a value if it is valid.
	set     func(value string) bool
	invalid prose.Message
	// hints are what that message says beyond the value, the key and the place.
	hints []any

	firstName, firstPlace string
}

// checkOnly adds keys whose values are checked, and have no effect on the fake.
func checkOnly[T any](keys map[string]*key, kind func(*T) *key, names string) {
	for name := range strings.FieldsSeq(strings.ToLower(names)) {
		keys[name] = kind(new(T))
	}
}

func text(target *string) *key {
	return &key{set: func(value string) bool {
		*target = value
		return true
	}}
}

var booleans = map[string]bool{"true": true, "1": true, "false": false, "0": false}

func boolean(target *bool) *key {
	return &key{invalid: prose.InvalidBoolean, set: func(value string) bool {
		truth, valid := booleans[strings.ToLower(value)]
		if valid {
			*target = truth
		}
		return valid
	}}
}

func choice(values ...string) *key {
	return &key{invalid: prose.InvalidChoice, hints: []any{strings.Join(values, ", ")}, set: func(value string) bool {
		return slices.ContainsFunc(values, func(valid string) bool { return strings.EqualFold(valid, value) })
	}}
}

var cInteger = regexp.MustCompile(`^[-+]?(\d+|0[xX][[:xdigit:]]+)$`)

func integer(target *int) *key {
	return &key{invalid: prose.InvalidInteger, set: func(value string) bool {
		number, err := strconv.ParseInt(value, 0, 32)
		valid := err == nil && cInteger.MatchString(value)
		if valid {
			*target = int(number)
		}
		return valid
	}}
}

var memorySize = regexp.MustCompile(`^\d+[KMGT]?B?$`)

func size(*string) *key {
	return &key{invalid: prose.InvalidSize, set: memorySize.MatchString}
}
