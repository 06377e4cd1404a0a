package repo

import (
	"iter"
	"strconv"
	"strings"
	"time"
)

func (g *binary) log(head, since string, limit int) ([]commit, error) {
	args := []string{"rev-list", head}
	if since != "" {
		args = append(args, "^"+since)
	}
	if limit > 0 {
		args = append(args, "--max-count="+strconv.Itoa(limit))
	}
	out, err := g.run(append(args, "--")...)
	if err != nil {
		return nil, err
	}
	var commits []commit
	for hash := range strings.FieldsSeq(out) {
		c, err := readCommit(g, hash)
		if err != nil {
			return nil, err
		}
		commits = append(commits, c)
	}
	return commits, nil
}

func (g *binary) behind(head, hash string) (int, bool, error) {
	out, err := g.run("rev-list", "--first-parent", "--parents", head, "^"+hash, "--")
	if err != nil {
		return 0, false, err
	}
	n := strings.Count(out, "\n")
	if strings.Contains(out, hash) { // a parent of a listed commit: the usual case
		return n, true, nil
	}
	if _, err = g.run("merge-base", "--is-ancestor", hash, head); answeredNo(err) {
		return n, false, nil
	}
	return n, err == nil, err
}

// rawLog starts a log of the files that first-parent commits changed. Most of the options undo the user's settings.
func (g *binary) rawLog(args ...string) (*process, error) {
	return g.start(append([]string{"-c", "log.follow=false", "-c", "log.diffMerges=first-parent", "-c", "log.showRoot=false",
		"log", "--first-parent", "-m", "--raw", "-z", "--format=%H", "--encoding=UTF-8", "--no-abbrev",
		"--no-renames", "--no-color", "--no-show-signature", "--no-notes", "--no-ext-diff", "--no-textconv"}, args...)...)
}

func (g *binary) differences(head string, deadline time.Time, visit func([]difference)) {
	p, err := g.rawLog(head, "--")
	if err != nil {
		return
	}
	defer time.AfterFunc(time.Until(deadline), func() { _ = p.cmd.Process.Kill() }).Stop()
	var commit []difference
	for field, ok := p.field(); ok; field, ok = p.field() {
		if field = strings.TrimPrefix(field, "\n"); !strings.HasPrefix(field, ":") {
			visit(commit)
			commit = nil
			continue
		}
		name, _ := p.field()
		before, after := parseRawDiff(field)
		commit = append(commit, difference{name, before, after})
	}
	if p.wait() == nil { // otherwise the last commit may be cut short
		visit(commit)
	}
}

// edits has git print every first-parent commit (--sparse), so that one process
// both finds and counts them.
func (g *binary) edits(head, path string) iter.Seq2[edit, error] {
	return func(yield func(edit, error) bool) {
		p, err := g.rawLog("--sparse", "--full-history", "--root", head, "--", path)
		if err != nil {
			yield(edit{}, err)
			return
		}
		defer p.abandon()
		current, reported := edit{behind: -1}, false
		for field, ok := p.field(); ok; field, ok = p.field() {
			field = strings.TrimPrefix(field, "\n")
			if !strings.HasPrefix(field, ":") {
				current, reported = edit{hash: field, behind: current.behind + 1}, false
				continue
			}
			if changed, _ := p.field(); changed == path {
				current.before, _ = parseRawDiff(field)
			}
			if !reported && !yield(current, nil) {
				return
			}
			reported = true
		}
		if err := p.wait(); err != nil {
			yield(edit{}, err)
		}
	}
}

// field reads up to the next NUL. It is false at the end of the output.
func (p *process) field() (string, bool) {
	field, err := p.out.ReadString(0)
	return strings.TrimSuffix(field, "\x00"), err == nil
}

// parseRawDiff reads ":oldmode newmode oldhash newhash status".
func parseRawDiff(line string) (before, after entry) {
	f := strings.Fields(strings.TrimPrefix(line, ":"))
	if len(f) < 4 {
		return entry{}, entry{}
	}
	return newEntry(f[0], f[2]), newEntry(f[1], f[3])
}
