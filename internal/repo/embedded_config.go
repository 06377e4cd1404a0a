package repo

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/go-git/gcfg"
)

// settings holds git's configuration by lower-case "section.key". Settings in
// subsections are left out: none is needed.
type settings map[string]string

func readSettings(r *Repo) (settings, error) {
	var files []string
	if off := os.Getenv("GIT_CONFIG_NOSYSTEM"); off == "" || isFalse(off) {
		files = append(files, cmp.Or(os.Getenv("GIT_CONFIG_SYSTEM"), "/etc/gitconfig"))
	}
	if global, ok := os.LookupEnv("GIT_CONFIG_GLOBAL"); ok {
		files = append(files, global)
	} else {
		files = append(files, userConfigFile("config"), expandHome("~/.gitconfig"))
	}
	s := settings{}
	for _, file := range files {
		// gcfg is stricter than git: an odd line in the user's own files must
		// not make every repository unreadable.
		_ = s.read(r, file, 0)
	}
	for _, file := range []string{filepath.Join(r.CommonDir, "config"), filepath.Join(r.GitDir, "config.worktree")} {
		if err := s.read(r, file, 0); err != nil {
			return nil, unreadable(file, err)
		}
	}
	return s, nil
}

func (s settings) read(r *Repo, file string, depth int) error {
	const deepestInclude = 10
	if depth > deepestInclude {
		return nil
	}
	return gcfg.ReadWithCallback(strings.NewReader(readText(file)), func(section, subsection, key, value string, bare bool) error {
		name := strings.ToLower(section + "." + key)
		switch {
		case name == "include.path", name == "includeif.path" && r.meets(subsection, file):
			return s.read(r, joinUnlessAbs(filepath.Dir(file), expandHome(value)), depth+1)
		case subsection != "" || key == "":
		case bare:
			s[name] = "true"
		default:
			s[name] = value
		}
		return nil
	})
}

// meets tests the gitdir condition of an includeIf section in file.
func (r *Repo) meets(condition, file string) bool {
	kind, glob, _ := strings.Cut(condition, ":")
	if strings.HasSuffix(glob, "/") {
		glob += "**"
	}
	switch {
	case strings.HasPrefix(glob, "~/"):
		glob = filepath.Join(realPath(expandHome("~")), glob[2:])
	case strings.HasPrefix(glob, "./"):
		glob = filepath.Join(realPath(filepath.Dir(file)), glob)
	case !filepath.IsAbs(glob):
		glob = "**/" + glob
	}
	glob, gitDir := filepath.ToSlash(glob), filepath.ToSlash(r.GitDir)
	if kind == "gitdir/i" {
		return doublestar.MatchUnvalidated(strings.ToLower(glob), strings.ToLower(gitDir))
	}
	return kind == "gitdir" && doublestar.MatchUnvalidated(glob, gitDir)
}

func (s settings) isOff(name string) bool {
	value, set := s[name]
	return set && isFalse(value)
}

func isFalse(value string) bool {
	switch strings.ToLower(value) {
	case "false", "no", "off", "0", "":
		return true
	}
	return false
}

func userConfigFile(name string) string {
	return filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), expandHome("~/.config")), "git", name)
}

func expandHome(path string) string {
	if path != "~" && !strings.HasPrefix(path, "~/") {
		return path
	}
	home, _ := os.UserHomeDir() // git prefers HOME, also on Windows
	return filepath.Join(cmp.Or(os.Getenv("HOME"), home), path[1:])
}
