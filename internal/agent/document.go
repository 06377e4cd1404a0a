package agent

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"handoff/internal/agents"

	"github.com/tailscale/hujson"
)

const (
	bom    = "\ufeff"
	blanks = " \t\r\n"
)

// document is a JSON file, with the offsets that an edit needs to leave the rest of it alone.
type document struct {
	text string
	root node // does not exist in a blank file
	// missing tells no file from an empty one.
	missing bool
}

// node is a value in a document. The zero node is one that is not there.
type node struct {
	hujson.Value
	key   string
	start int // of its key, if it has one
}

func parseDocument(content []byte, comments bool) (*document, error) {
	doc := &document{text: string(content), missing: content == nil}
	if isBlank(strings.TrimPrefix(doc.text, bom)) {
		return doc, nil
	}
	if _, err := standardJSON(content, comments); err != nil {
		return nil, err
	}
	root, err := parseWithComments(content)
	if err != nil {
		return nil, syntaxFault(err)
	}
	if doc.root = (node{Value: root, start: root.StartOffset}); doc.root.kind() != '{' {
		return nil, doc.fault(root.StartOffset, "the settings are not an object")
	}
	return doc, nil
}

// parseWithComments ends the last line, since hujson refuses a comment there that the agents allow.
func parseWithComments(content []byte) (hujson.Value, error) {
	return hujson.Parse(append(bytes.TrimSuffix(hideBOM(content), []byte("\n")), '\n'))
}

// hideBOM returns a copy with spaces in its place, so that offsets hold.
func hideBOM(content []byte) []byte {
	if rest, ok := bytes.CutPrefix(content, []byte(bom)); ok {
		return slices.Concat([]byte("   "), rest)
	}
	return bytes.Clone(content)
}

// standardJSON returns content without what plain JSON lacks, or says where it is broken.
func standardJSON(content []byte, comments bool) ([]byte, error) {
	if agents.IsTooNested(content) {
		return nil, fmt.Errorf("it has over %d opening brackets; check that it is a settings file", agents.MaxBrackets)
	}
	if bytes.IndexByte(content[:min(len(content), 4)], 0) >= 0 {
		return nil, errors.New("the file is UTF-16, not UTF-8; " + repair)
	}
	plain := hideBOM(content)
	if comments {
		value, err := parseWithComments(content)
		if err != nil {
			return nil, syntaxFault(err)
		}
		value.Standardize()
		plain = value.Pack()
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(plain, new(json.RawMessage))); ok {
		doc, cause := document{text: string(content)}, syntax.Error()
		if _, err := parseWithComments(content); err == nil {
			cause = "this file may hold no comment or trailing comma"
		}
		return nil, doc.fault(max(int(syntax.Offset)-1, 0), cause)
	}
	return plain, nil
}

const repair = "the agent cannot read the file either, so correct it and try again"

func syntaxFault(err error) error {
	return fmt.Errorf("%s; %s", strings.TrimPrefix(err.Error(), "hujson: "), repair)
}

func (d *document) fault(offset int, cause string) error {
	return fmt.Errorf("line %d: %s; %s", 1+strings.Count(d.text[:offset], "\n"), cause, repair)
}

func isBlank(text string) bool { return strings.Trim(text, blanks) == "" }

func (n node) exists() bool { return n.Value.Value != nil }

func (n node) kind() hujson.Kind {
	if !n.exists() {
		return 0
	}
	return n.Value.Value.Kind()
}

// text returns the value of a string, and "" for anything else.
func (n node) text() string {
	if n.kind() != '"' {
		return ""
	}
	return n.Value.Value.(hujson.Literal).String()
}

// items returns the members of an object or the elements of a list.
func (n node) items() (items []node) {
	switch v := n.Value.Value.(type) {
	case *hujson.Object:
		for _, m := range v.Members {
			items = append(items, node{Value: m.Value, key: node{Value: m.Name}.text(), start: m.Name.StartOffset})
		}
	case *hujson.Array:
		for _, e := range v.Elements {
			items = append(items, node{Value: e, start: e.StartOffset})
		}
	}
	return items
}

// member returns the last member with a key, which is the one that the agents read.
func (n node) member(key string) (found node) {
	for _, item := range n.items() {
		if item.key == key {
			found = item
		}
	}
	return found
}
