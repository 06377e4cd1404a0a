package rails

import (
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
)

// scopePaths returns the globs to which front matter limits a rule file, under any agent's key for them.
func scopePaths(frontMatter string) (paths []string) {
	for _, key := range []string{"paths", "globs", "applyTo"} {
		if paths = listUnder(key, frontMatter); len(paths) > 0 {
			break
		}
	}
	if strings.Contains(frontMatter, "alwaysApply: true") || slices.Contains(paths, "**") {
		return nil
	}
	return paths
}

// listUnder returns the values of a key, as a list or as one line with commas.
func listUnder(key, frontMatter string) []string {
	const longest = 16 << 10 // also keeps YAML aliases from multiplying
	_, rest, found := strings.Cut("\n"+frontMatter, "\n"+key+":")
	if !found || len(frontMatter) > longest {
		return nil
	}
	paths, ok := yamlLists(frontMatter)
	if ok {
		return paths
	}
	// An unquoted glob such as **/*.go is not YAML, but agents accept it.
	for i, line := range strings.Split(rest, "\n") {
		line, isItem := strings.CutPrefix(strings.TrimSpace(line), "- ")
		if i > 0 && !isItem {
			break
		}
		for path := range strings.SplitSeq(line, ", ") {
			if path = strings.Trim(path, `"'[] `); path != "" {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

func yamlLists(frontMatter string) (paths []string, ok bool) {
	// The decoder panics on a YAML tag where it expects a list, and !vendor/** reads as one.
	defer func() { _ = recover() }()
	var lists struct {
		Paths, Globs []string
		ApplyTo      []string `yaml:"applyTo"`
	}
	if yaml.Unmarshal([]byte(frontMatter), &lists) != nil {
		return nil, false
	}
	return slices.Concat(lists.Paths, lists.Globs, lists.ApplyTo), true
}
