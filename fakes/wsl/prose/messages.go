package prose

func untranslated(format string) Message {
	return Message{format, format, format}
}

var codeLine = Message{"Error code: %s", "错误代码: %s", "Fehlercode: %s"}

// Listings and status.
var (
	listHeader = Message{
		"Windows Subsystem for Linux Distributions:",
		"适用于 Linux 的 Windows 子系统分发:",
		"Windows Subsystem für Linux-Distributionen:",
	}
	defaultMark = Message{"%s (Default)", "%s (默认值)", "%s (Standard)"}
	noneRunning = Message{"There are no running distributions.", "没有正在运行的分发。", "Es werden keine Distributionen ausgeführt."}
	NoDistros   = Message{
		"Windows Subsystem for Linux has no installed distributions.\n" +
			"You can resolve this by installing a distribution with the instructions below:\n\n" +
			"Use 'wsl.exe --list --online' to list available distributions\nand 'wsl.exe --install <Distro>' to install.",
		"适用于 Linux 的 Windows 子系统没有已安装的分发。\n可按照以下说明安装分发来解决此问题:\n\n" +
			"使用 'wsl.exe --list --online' 列出可用的分发\n和 'wsl.exe --install <Distro>' 进行安装。",
		"Windows-Subsystem für Linux verfügt über keine installierten Distributionen.\n" +
			"Sie können dies beheben, indem Sie eine Distribution mit den folgenden Anweisungen installieren:\n\n" +
			"\"wsl.exe --list --online' zum Auflisten verfügbarer Distributionen verwenden\nund \"wsl.exe --install <Distro>\".",
	}
	DefaultDistro  = Message{"Default Distribution: %s", "默认分发: %s", "Standarddistribution: %s"}
	DefaultVersion = Message{"Default Version: %d", "默认版本: %d", "Standardversion: %d"}
	Versions       = Message{
		"WSL version: %s\nKernel version: %s\nWSLg version: %s\nMSRDC version: %s\nDirect3D version: %s\nDXCore version: %s\nWindows version: %s",
		"WSL 版本: %s\n内核版本: %s\nWSLg 版本: %s\nMSRDC 版本: %s\nDirect3D 版本: %s\nDXCore 版本: %s\nWindows 版本: %s",
		"WSL-Version: %s\nKernelversion: %s\nWSLg-Version: %s\nMSRDC-Version: %s\nDirect3D-Version: %s\nDXCore-Version: %s\nWindows-Version: %s",
	}
)

// The command line.
var (
	Usage = untranslated(`Usage: wsl.exe [Argument] [Options...] [CommandLine]

Running Linux programs:
    --distribution, -d <Distro>    --user, -u <UserName>    --cd <Directory>
    --exec, -e <CommandLine>       --shell-type <standard|login|none>    --

Managing WSL:
    --help    --status    --version    --shutdown    --set-default-version <Version>
    --list, -l [--all | --running] [--quiet | --verbose]
    --terminate, -t <Distro>       --set-default, -s <Distro>
    --set-version <Distro> <Version>    --unregister <Distro>
    --export <Distro> <FileName> [--format tar|tar.gz|tar.xz]
    --import <Distro> <InstallLocation> <FileName> [--version <Version>]`)
	InvalidArgument = Message{
		"Invalid command line argument: %s\nPlease use 'wsl.exe --help' to get a list of supported arguments.",
		"无效的命令行参数： %s\n请使用“wsl.exe --help' 获取受支持的参数列表。",
		"Ungültiges Befehlszeilenargument: %s\nVerwenden Sie \"wsl.exe\" --help', um eine Liste der unterstützten Argumente abzurufen.",
	}
	MissingParameter = Message{
		"Argument %s is missing a required parameter.", "自变量 %s 缺少必需的参数。", "Im Argument %s fehlt ein erforderlicher Parameter.",
	}
	MissingValue = Message{
		"Command line argument %s requires a value.\nPlease use 'wsl.exe --help' to get a list of supported arguments.",
		"命令行参数 %s 需要一个值。\n请使用“wsl.exe --help' 获取受支持的参数列表。",
		"Für das Befehlszeilenargument „%s“ ist ein Wert erforderlich.\n" +
			"Bitte verwenden Sie 'wsl.exe --help', um eine Liste der unterstützten Argumente abzurufen.",
	}
	LooksLikeVHD = Message{
		"This looks like a VHD file. Use --vhd to import a VHD instead of a tar.",
		"这看起来像一个 VHD 文件。使用 --vhd 导入 VHD，而不是导入 tar。",
		"Dies sieht wie eine VHD-Datei aus. Verwenden Sie „--vhd “, um eine VHD anstelle eines „tar“ zu importieren.",
	}
	DistroAlreadySet = Message{"The distribution name has already been set.", "分发名称已设置。", "Der Distributionsname wurde bereits festgelegt."}
	// NotInFake is the fake's own answer to what only the real wsl.exe does.
	NotInFake = untranslated("The fake wsl.exe does not support %s.")
	// Unexpected carries a fault of the fake itself.
	Unexpected = untranslated("The fake WSL failed: %v")
)

// The service.
var (
	DistroNotFound = Message{
		"There is no distribution with the supplied name.", "不存在具有所提供名称的分发。", "Es ist keine Distribution mit dem angegebenen Namen vorhanden.",
	}
	UserNotFound = Message{"User not found.", "找不到用户。", "Benutzer nicht gefunden."}
	Busy         = Message{
		"An install, uninstall, or conversion is in progress for this distribution.",
		"此分发的安装、卸载或转换正在进行。",
		"Für diese Distribution wird ein Installations-, Deinstallations- oder Konvertierungsvorgang ausgeführt.\n",
	}
	AboutWSL2 = Message{
		"For information on key differences with WSL 2 please visit https://aka.ms/wsl2",
		"有关与 WSL 2 关键差异的信息，请访问 https://aka.ms/wsl2",
		"Informationen zu den wichtigsten Unterschieden zu WSL 2 finden Sie unter https://aka.ms/wsl2\n",
	}
	SameVersion = Message{
		"The distribution is already the requested version.", "该分发已是请求的版本。", "Die Distribution ist bereits die angeforderte Version.",
	}
	NameTaken = Message{
		"A distribution with the supplied name already exists. Use --name to choose a different name.",
		"已存在具有所提供名称的分发。使用 --name 选择其他名称。",
		"A distribution with the supplied name already exists. Use --name to choose a different name.",
	}
	LocationTaken = Message{
		"The supplied install location is already in use.", "提供的安装位置已在使用中。", "Der angegebene Installationsspeicherort wird bereits verwendet.",
	}
	InvalidName  = Message{`Invalid distribution name: "%s".`, "无效分发名称:“%s”。", "Ungültiger Distributionsname: „%s“."}
	ImportFailed = Message{"Importing the distribution failed.", "导入分发失败。", "Fehler beim Importieren der Distribution."}
	TTYLimit     = untranslated("Unknown error")
	StubStatus   = untranslated("The Windows Subsystem for Linux is not installed. You can install by running 'wsl.exe --install'.\n" +
		"For more information please visit https://aka.ms/wslinstall")
	StubPrompt = untranslated("Press any key to install Windows Subsystem for Linux.\nPress CTRL-C or close this window to cancel.\n" +
		"This prompt will time out in 60 seconds.")
)

// Windows' own messages, which end with a space.
var (
	Done         = Message{"The operation completed successfully. ", "操作成功完成。 ", "Der Vorgang wurde erfolgreich beendet. "}
	BadParameter = Message{"The parameter is incorrect. ", "参数错误。 ", "Falscher Parameter. "}
	FileNotFound = Message{
		"The system cannot find the file specified. ", "系统找不到指定的文件。 ", "Das System kann die angegebene Datei nicht finden. ",
	}
	PathNotFound = Message{
		"The system cannot find the path specified. ", "系统找不到指定的路径。 ", "Das System kann den angegebenen Pfad nicht finden. ",
	}
	AccessDenied    = Message{"Access is denied. ", "拒绝访问。 ", "Zugriff verweigert "}
	BadVersion      = Message{"A version number could not be parsed. ", "无法分析版本号。 ", "Eine Versionsnummer konnte nicht analysiert werden. "}
	ServiceDisabled = Message{
		"The service cannot be started, either because it is disabled or because it has no enabled devices associated with it. ",
		"无法启动服务，原因可能是已被禁用或与其相关联的设备没有启动。 ",
		"Der angegebene Dienst kann nicht gestartet werden. Er ist deaktiviert oder nicht mit aktivierten Geräten verbunden. ",
	}
)

// Warnings. Those about a config file end their arguments with its place, FILE:LINE.
var (
	LocalhostProxy = Message{
		"A localhost proxy configuration was detected but not mirrored into WSL. WSL in NAT mode does not support localhost proxies.",
		"检测到 localhost 代理配置，但未镜像到 WSL。NAT 模式下的 WSL 不支持 localhost 代理。",
		"Eine Localhost-Proxykonfiguration wurde erkannt, aber nicht in WSL gespiegelt. WSL im NAT-Modus unterstützt keine Localhost-Proxys.",
	}
	InvalidSection = Message{"Invalid section name in %s", "%s 中的节名称无效", "Ungültiger Abschnittsname in %s"}
	InvalidKey     = Message{"Invalid key name in %s", "%s 中的键名称无效", "Ungültiger Schlüsselname in %s"}
	Expected       = Message{"Expected %s in %s", "%[2]s 中应为 %[1]s", "%s in %s erwartet"}
	InvalidEscape  = Message{"Invalid escaped character: '%s' in %s", "%[2]s 中的转义字符“%[1]s”无效", "Ungültiges Escapezeichen: „%s“ in %s"}
	UnknownKey     = Message{"Unknown key '%s' in %s", "%[2]s 中的键“%[1]s”未知", "Unbekannter Schlüssel „%s“ in %s"}
	InvalidBoolean = Message{
		"Invalid boolean value '%s' for key '%s' in %s", "%[3]s 中的键“%[2]s”的布尔值“%[1]s”无效", `Ungültiger boolescher Wert "%s" für Schlüssel "%s" in %s`,
	}
	InvalidInteger = Message{
		"Invalid integer value '%s' for key '%s' in %s", "%[3]s 中键“%[2]s”的整数值“%[1]s”无效", `Ungültiger ganzzahliger Wert "%s" für Schlüssel "%s" in %s`,
	}
	InvalidChoice = Message{
		"Invalid value '%s' for config key '%s' in %[4]s (Valid values: %[3]s)",
		"%[4]s 中配置键“%[2]s”的值“%[1]s”无效（有效值: %[3]s）",
		"Ungültiger Wert '%s' für den Konfigurationsschlüssel '%s' in %[4]s (Gültige Werte: %[3]s)",
	}
	InvalidSize = Message{
		"Invalid memory string '%s' for .wslconfig entry '%s' in %s",
		"%[3]s 中的 .wslconfig 条目“%[2]s”的内存字符串“%[1]s”无效",
		`Ungültige Speicherzeichenfolge "%s" für .wslconfig Eintrag "%s" in "%s".`,
	}
	DuplicateKey = Message{
		"Duplicated config key '%[1]s' in %[4]s (Conflicting key: '%[2]s' in %[3]s)",
		"%[4]s 中的配置键“%[1]s”重复(%[3]s中的键“%[2]s”冲突)",
		"Doppelter Konfigurationsschlüssel '%[1]s' in %[4]s (widersprüchlicher Schlüssel: '%[2]s' in %[3]s)",
	}
)
