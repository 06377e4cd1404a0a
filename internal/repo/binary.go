package repo

import (
	"fmt"
	"io"
	"strconv"
	"strings"
)

// binary is the engine that runs git.
type binary struct {
	repo    *Repo
	program string
	env     []string
	batch   *process          // one `git cat-file --batch` serves every object
	trees   map[string]object // by hash
}

func newBinary(r *Repo, program string) *binary {
	return &binary{repo: r, program: program, env: childEnv(r), trees: map[string]object{}}
}

func (g *binary) close() error {
	if g.batch == nil {
		return nil
	}
	p := g.batch
	g.batch = nil
	return p.wait()
}

func (g *binary) resolve(name string) (commit, bool, error) {
	o, ok, err := g.catFile(name+"^{commit}", anySize)
	if !ok {
		return commit{}, false, err
	}
	return parseCommit(o), true, nil
}

func (g *binary) object(hash string, limit int64) (object, error) {
	if o, ok := g.trees[hash]; ok {
		return o, nil
	}
	o, ok, err := g.catFile(hash, limit)
	if err == nil && !ok {
		err = fmt.Errorf("object %s is not in this clone; fetch it, or check the repository with `git fsck`", hash)
	}
	if ok && o.kind == "tree" {
		g.trees[hash] = o
	}
	return o, err
}

func (g *binary) catFile(name string, limit int64) (o object, ok bool, err error) {
	if g.batch == nil {
		if g.batch, err = g.start("cat-file", "--batch"); err != nil {
			return object{}, false, err
		}
	}
	if o, ok, err = g.batch.request(name, limit); err != nil {
		if ended := g.close(); ended != nil {
			return object{}, false, ended
		}
		return object{}, false, fmt.Errorf("git cat-file stopped early (%w); check the repository with `git fsck`", err)
	}
	if ok && o.data == nil {
		// Starting again later is cheaper than draining a huge object.
		g.batch.abandon()
		g.batch = nil
	}
	return o, ok, nil
}

// request asks cat-file for one object, and leaves it unread if it is over limit.
func (p *process) request(name string, limit int64) (object, bool, error) {
	if _, err := io.WriteString(p.in, name+"\n"); err != nil {
		return object{}, false, err
	}
	header, err := p.out.ReadString('\n')
	fields := strings.Split(strings.TrimSuffix(header, "\n"), " ")
	if err != nil || len(fields) != 3 { // two fields: missing or ambiguous
		return object{}, false, err
	}
	o := object{hash: fields[0], kind: fields[1]}
	if o.size, err = strconv.ParseInt(fields[2], 10, 64); err != nil || o.size > limit {
		return o, err == nil, err
	}
	withNewline := make([]byte, o.size+1)
	_, err = io.ReadFull(p.out, withNewline)
	o.data = withNewline[:o.size]
	return o, err == nil, err
}

func (g *binary) refs() (map[string]string, error) {
	out, err := g.run("for-each-ref", "--format=%(refname) %(symref)", localPrefix, remotePrefix)
	refs := map[string]string{}
	for line := range strings.Lines(out) {
		name, target, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		refs[name] = target
	}
	return refs, err
}

func (g *binary) hooksPath() (string, error) {
	out, err := g.run("config", "-z", "--path", "--get", "core.hooksPath")
	if answeredNo(err) {
		return "", nil
	}
	return strings.TrimSuffix(out, "\x00"), err
}
