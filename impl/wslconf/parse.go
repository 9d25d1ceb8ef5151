// Package wslconf reads /etc/wsl.conf by the rules of WSL's own parser, which differ from any INI
// library's.
package wslconf

import (
	"path"
	"strings"
)

// MountRoot gives the folder under which WSL mounts the drives, given the text of wsl.conf.
func MountRoot(conf string) string {
	root, set := Parse(conf)["automount.root"]
	if !set {
		return "/mnt"
	}
	return path.Clean("/" + root)
}

// Parse gives the value of each "section.key", in lower case. The first of a duplicate wins, and a
// syntax error, which a BOM or a ";" line is, voids the rest of the file.
func Parse(conf string) map[string]string {
	values := map[string]string{}
	section := ""
	for rest := conf; ; {
		rest = strings.TrimLeft(rest, " \t\r\n")
		var ok bool
		switch {
		case rest == "":
			return values
		case rest[0] == '#':
			_, rest, ok = strings.Cut(rest, "\n")
		case rest[0] == '[':
			section, rest, ok = cutSection(rest[1:])
		default:
			var key, value string
			if key, value, rest, ok = cutSetting(rest); ok {
				if _, duplicate := values[section+"."+key]; !duplicate {
					values[section+"."+key] = value
				}
			}
		}
		if !ok {
			return values
		}
	}
}

// cutName takes an ASCII letter, then letters and digits.
func cutName(text string) (name, rest string) {
	end := 0
	for ; end < len(text); end++ {
		if lower := text[end] | 0x20; (lower < 'a' || lower > 'z') && (end == 0 || text[end] < '0' || text[end] > '9') {
			break
		}
	}
	return strings.ToLower(text[:end]), text[end:]
}

func cutSection(text string) (section, rest string, ok bool) {
	section, rest = cutName(text)
	rest, closed := strings.CutPrefix(rest, "]")
	rest = strings.TrimLeft(rest, " \t\r")
	return section, rest, section != "" && closed && (rest == "" || rest[0] == '\n' || rest[0] == '#')
}

func cutSetting(text string) (key, value, rest string, ok bool) {
	key, rest = cutName(text)
	rest, assigned := strings.CutPrefix(strings.TrimLeft(rest, " \t"), "=")
	if key == "" || !assigned {
		return "", "", "", false
	}
	value, rest, ok = cutValue(strings.TrimLeft(rest, " \t"))
	return key, value, rest, ok
}

var escapes = map[byte]string{'\\': `\`, '"': `"`, 'n': "\n", 't': "\t", 'b': "\b", '\n': ""}

func cutValue(text string) (value, rest string, ok bool) {
	var read []byte
	kept, quoted := 0, false // kept is the length without the spaces at the end
	for ; text != "" && text[0] != '\n' && (quoted || text[0] != '#'); text = text[1:] {
		switch next := text[0]; {
		case next == '"':
			quoted = !quoted
		case next == '\\':
			if len(text) < 2 {
				return "", "", false
			}
			escaped, known := escapes[text[1]]
			if !known {
				return "", "", false
			}
			read, text = append(read, escaped...), text[1:]
		default:
			if read = append(read, next); !quoted && strings.IndexByte(" \t\r", next) >= 0 {
				continue
			}
		}
		kept = len(read)
	}
	return string(read[:kept]), text, !quoted
}
