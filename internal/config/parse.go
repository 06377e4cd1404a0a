package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

// Both limits are far above any real file. They bound the parser's work.
const (
	maxSize   = 64 << 10
	maxTokens = 2000
)

// Parse reads a configuration in UTF-8. Keys that are absent or have no value
// keep their defaults. Errors give the line; the caller adds the file's name.
func Parse(data []byte) (Config, error) {
	documents, err := parseYAML(data)
	if err != nil {
		return Default(), err
	}
	config := Default()
	for _, document := range documents {
		if err := config.settings().apply("", document); err != nil {
			return Default(), err
		}
	}
	return config, nil
}

func parseYAML(data []byte) (documents []ast.Node, err error) {
	if len(data) > maxSize {
		return nil, fmt.Errorf("the file is over the limit of %d KiB; keep only settings in it", maxSize>>10)
	}
	data = bytes.ReplaceAll(bytes.TrimPrefix(data, []byte("\ufeff")), []byte("\r\n"), []byte("\n"))
	stream := lexer.Tokenize(string(data))
	if err := checkTokens(stream); err != nil {
		return nil, err
	}
	file, err := parser.Parse(stream, 0)
	if err != nil {
		return nil, syntaxError(err)
	}
	for _, document := range file.Docs {
		if _, directive := document.Body.(*ast.DirectiveNode); document.Body != nil && !directive {
			documents = append(documents, document.Body)
		}
	}
	return documents, nil
}

// checkTokens refuses aliases outright: no setting is long enough to need one,
// and nested ones expand exponentially.
func checkTokens(stream token.Tokens) error {
	count := 0
	for _, t := range stream {
		if t.Type == token.AliasType || t.Type == token.AnchorType {
			return fmt.Errorf("line %d: anchors and aliases are not supported; write the value out, in quotes if it starts with * or &", t.Position.Line)
		}
		if t.Type != token.CommentType {
			count++
		}
	}
	if count > maxTokens {
		return errors.New("the file has too many entries; keep only settings in it")
	}
	return nil
}

func syntaxError(err error) error {
	const remedy = `write "key: value" once for each key, indented with spaces`
	if syntax, ok := errors.AsType[yaml.Error](err); ok && syntax.GetToken() != nil {
		return fmt.Errorf("line %d: invalid YAML: %s; %s", syntax.GetToken().Position.Line, syntax.GetMessage(), remedy)
	}
	return fmt.Errorf("invalid YAML: %w; %s", err, remedy)
}

// setting stores the value of the key with the given dotted name.
type setting func(name string, value ast.Node) error

func (s setting) apply(name string, value ast.Node) error {
	if value.Type() == ast.NullType {
		return nil
	}
	return s(name, value)
}

type key struct {
	name string
	set  setting
}

// group is a mapping with fixed keys.
func group(keys ...key) setting {
	return func(name string, value ast.Node) error {
		names := make([]string, len(keys))
		for i, key := range keys {
			names[i] = key.name
		}
		mapping, ok := value.(*ast.MappingNode)
		if !ok {
			return valueError(name, value, "a mapping with the keys "+strings.Join(names, ", "))
		}
		for _, entry := range mapping.Values {
			word := entry.Key.GetToken().Value
			i := slices.Index(names, word)
			if i < 0 {
				return fmt.Errorf("line %d: unknown key %q; %s", line(entry.Key), join(name, word), keyRemedy(word, names))
			}
			if err := keys[i].set.apply(join(name, word), entry.Value); err != nil {
				return err
			}
		}
		return nil
	}
}

func keyRemedy(word string, names []string) string {
	if outer, inner, dotted := strings.Cut(word, "."); dotted && slices.Contains(names, outer) {
		return fmt.Sprintf("put %q on its own line, indented under %q", inner, outer)
	}
	if suggestion := Suggest(word, names); suggestion != "" {
		return fmt.Sprintf("did you mean %q?", suggestion)
	}
	return "use one of " + strings.Join(names, ", ")
}

func valueError(name string, value ast.Node, allowed string) error {
	got := "a list"
	if text, ok := scalarText(value); ok {
		got = strconv.Quote(text)
	} else if value.Type() != ast.SequenceType {
		got = "a " + strings.ToLower(value.Type().String())
	}
	return fmt.Errorf("line %d: %s cannot be %s; use %s", line(value), cmp.Or(name, "the file"), got, allowed)
}

func join(outer, inner string) string {
	if outer == "" {
		return inner
	}
	return outer + "." + inner
}

func line(node ast.Node) int { return node.GetToken().Position.Line }
