package agent

import (
	"bytes"
	"strings"
)

// plugin installs a JavaScript file of our own, for an agent without command hooks.
type plugin struct {
	source  string
	hooks   commandHooks // the events that it sends
	folders int          // how many are made for it
}

func (p plugin) add(old []byte, program string) ([]byte, error) {
	const declaration = "const program = "
	body := strings.Replace(unixLines(p.source), declaration+string(marshal(OnPath)), declaration+string(marshal(program)), 1)
	return reseal(old, body+"\n// ", p.folders), nil // the seal becomes a comment
}

const pluginManual, pluginAuto = "const auto = false", "const auto = true"

func (plugin) isAuto(content []byte) bool { return bytes.Contains(content, []byte(pluginAuto)) }

func (p plugin) setAuto(content []byte, program string, on bool) ([]byte, error) {
	if on {
		p.source = strings.Replace(p.source, pluginManual, pluginAuto, 1)
	}
	return p.add(content, program)
}

func (plugin) remove(old []byte) ([]byte, error) { return removeSealed(old) }

// inspect trusts a copy that the user has changed, as long as it names the events.
func (p plugin) inspect(content []byte) (present, missing []string, err error) {
	for _, r := range p.hooks.required() {
		if bytes.Contains(content, []byte(r.name)) {
			present = append(present, r.name)
		} else {
			missing = append(missing, r.name)
		}
	}
	return present, missing, nil
}
