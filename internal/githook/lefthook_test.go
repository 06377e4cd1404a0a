package githook

import (
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
)

func TestAddToLefthook(t *testing.T) {
	for config, others := range map[string]int{
		"":                                 0,
		"# nothing yet":                    0,
		"---\npre-commit:":                 0,
		"pre-commit:\r\n  piped: true\r\n": 0,
		"pre-push:\n  commands:\n    a:\n      run: a":                                 0,
		"pre-commit:\n  jobs:\n  - run: a\n    commands: b\n":                          0,
		"'pre-commit': # fast\n\n    commands:\n# off\n        a:\n            run: a": 1,
	} {
		added, err := addToLefthook([]byte(config))
		var got struct {
			Hook struct {
				Commands map[string]struct{ Run string }
			} `yaml:"pre-commit"`
		}
		if err == nil {
			err = yaml.Unmarshal(added, &got)
		}
		if commands := got.Hook.Commands; err != nil || commands["handoff"].Run != check() || len(commands) != others+1 {
			t.Errorf("%q became %q (%v)", config, added, err)
		}
		if restored, _ := dropFromLefthook(added); restored == nil || string(restored) != config {
			t.Errorf("%q was restored as %q", config, restored)
		}
	}
}

func TestLefthookLayoutsThatAreLeftAlone(t *testing.T) {
	for _, config := range []string{
		"pre-commit: {commands: {}}\n",
		"{pre-commit: {}}\n",
		"pre-commit: &all\n  piped: true\npre-push: *all\n",
		"base: &base\n  commands: {}\npre-commit:\n  <<: *base\n",
		"pre-commit:\n  commands:\n    handoff:\n      run: other\n",
	} {
		if added, err := addToLefthook([]byte(config)); err == nil {
			t.Errorf("%q became %q", config, added)
		}
	}
}

func TestDropFromLefthookKeepsLaterCommands(t *testing.T) {
	added, _ := addToLefthook([]byte{})
	left, _ := dropFromLefthook(append(added, "      tags: docs\n    a:\n      run: a\n"...))
	if got := strings.ReplaceAll(string(left), marker, ""); got != "pre-commit:\n  commands:\n    a:\n      run: a\n" {
		t.Errorf("left %q", got)
	}
}
