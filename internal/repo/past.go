package repo

import (
	"path"
	"slices"
	"strings"
	"time"
)

// pastTime bounds the reading of history, and then again the reading of old
// files. Git lists some thousands of commits a second.
const pastTime = 2 * time.Second

// largestOld is the size of the largest old version of a file that is read.
const largestOld = 1 << 20

// difference is what a commit did to one file.
type difference struct {
	path          string
	before, after entry
}

// Past is what the index and HEAD's first-parent commits removed and replaced.
// It holds the newest part of a history that is too long, or is not all here.
type Past struct {
	Removed []string // the files, last removed first; some may be back
	Changed []string // the files that have an earlier version

	engine   engine
	removals map[string]*removal
	versions map[string][]entry
	spent    time.Duration // on reading old files
}

// removal is a commit that removed files.
type removal struct {
	removed map[string]entry
	added   []difference
}

// Past reads the history, once for each Repo.
func (r *Repo) Past() (*Past, error) {
	if r.past != nil {
		return r.past, nil
	}
	e, head, ok, err := r.at("HEAD")
	p := &Past{engine: e, removals: map[string]*removal{}, versions: map[string][]entry{}}
	if !ok {
		return p, err
	}
	staged, err := r.stagedEntries()
	if err != nil {
		return nil, err
	}
	var next []difference
	for name, after := range staged {
		before, err := lookUp(e, head.tree, name)
		if err != nil {
			return nil, err
		}
		next = append(next, difference{name, before, after})
	}
	p.add(next)
	e.differences(head.Hash, time.Now().Add(pastTime), p.add)
	r.past = p
	return p, nil
}

func (p *Past) add(commit []difference) {
	slices.SortFunc(commit, func(a, b difference) int { return strings.Compare(a.path, b.path) })
	r := &removal{removed: map[string]entry{}}
	for _, d := range commit {
		if d.before == (entry{}) {
			r.added = append(r.added, d)
			continue
		}
		if p.versions[d.path] == nil {
			p.Changed = append(p.Changed, d.path)
		}
		p.versions[d.path] = append(p.versions[d.path], d.before)
		if d.after == (entry{}) && p.removals[d.path] == nil {
			p.Removed = append(p.Removed, d.path)
			p.removals[d.path], r.removed[d.path] = r, d.before
		}
	}
}

// Held reports whether an earlier version of a file passes a test.
func (p *Past) Held(name string, test func(text string) bool) bool {
	return slices.ContainsFunc(p.versions[name], func(file entry) bool { return test(p.read(file)) })
}

// read returns "" for a file that is too large or that a partial clone lacks, and once the time is up.
func (p *Past) read(file entry) string {
	if p.spent > pastTime {
		return ""
	}
	start := time.Now()
	blob, _, _ := readBlob(p.engine, file, largestOld)
	p.spent += time.Since(start)
	return string(blob.Data)
}

// RenamedTo returns the name that a file or folder took when it was last removed, or "".
func (p *Past) RenamedTo(name string) string {
	if p.removals[name] != nil {
		return p.fileRenamedTo(name)
	}
	// A folder went where most of its last files went.
	const sample = 20
	var last *removal
	asked, votes := 0, map[string]int{}
	for _, file := range p.Removed {
		rest, inside := strings.CutPrefix(file, name+"/")
		if !inside || last != nil && p.removals[file] != last || asked == sample {
			continue
		}
		last, asked = p.removals[file], asked+1
		if folder, ok := strings.CutSuffix(p.fileRenamedTo(file), "/"+rest); ok {
			votes[folder]++
		}
	}
	for folder, n := range votes {
		if 2*n > asked {
			return folder
		}
	}
	return ""
}

// fileRenamedTo follows git: the added file that is most alike, and at least by
// half. It is done here so that both engines agree, and only for the files asked about.
func (p *Past) fileRenamedTo(name string) string {
	const mostCompared, leastAlike = 100, 0.5
	r := p.removals[name]
	old := r.removed[name]
	text := p.read(old)
	if text == "" {
		return "" // all empty files are alike
	}
	hasSameName := func(d difference) bool { return path.Base(d.path) == path.Base(name) }
	isCopy := func(d difference) bool { return d.after.hash == old.hash }
	for _, tried := range []func(difference) bool{
		func(d difference) bool { return isCopy(d) && hasSameName(d) }, isCopy, hasSameName, func(difference) bool { return true },
	} {
		best, most, compared := "", 0.0, 0
		for _, d := range r.added {
			if !tried(d) {
				continue
			}
			if compared++; compared > mostCompared {
				return ""
			}
			if share := likeness(text, p.read(d.after)); share > most {
				best, most = d.path, share
			} else if share == most {
				best = "" // a tie names no file
			}
		}
		if most >= leastAlike {
			return best
		}
	}
	return ""
}

// likeness is the share of the longer text that lies in lines which both have.
func likeness(a, b string) float64 {
	lines, shared := map[string]int{}, 0
	for line := range strings.Lines(a) {
		lines[line]++
	}
	for line := range strings.Lines(b) {
		if lines[line]--; lines[line] >= 0 {
			shared += len(line)
		}
	}
	return float64(shared) / float64(max(len(a), len(b)))
}
