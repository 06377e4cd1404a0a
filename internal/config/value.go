package config

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/goccy/go-yaml/ast"
)

// scalar is a setting whose text parse converts, or rejects as not allowed.
func scalar[T any](field *T, allowed string, parse func(text string) (T, bool)) setting {
	return func(name string, value ast.Node) error {
		text, isScalar := scalarText(value)
		parsed, ok := parse(text)
		if !isScalar || !ok {
			return valueError(name, value, allowed)
		}
		*field = parsed
		return nil
	}
}

func scalarText(value ast.Node) (string, bool) {
	switch value := value.(type) {
	case *ast.LiteralNode:
		return strings.TrimSpace(value.Value.Value), true
	case *ast.TagNode:
		return "", false
	case ast.ScalarNode:
		return value.GetToken().Value, true
	}
	return "", false
}

func path(field *string) setting {
	return scalar(field, "a path such as docs/HANDOFF.md", func(text string) (string, bool) {
		return text, text != "true" && text != "false" && !strings.ContainsFunc(text, unicode.IsControl)
	})
}

func integer(field *int, low, high int) setting {
	return scalar(field, fmt.Sprintf("a whole number from %d to %d", low, high), func(text string) (int, bool) {
		n, err := strconv.Atoi(strings.ReplaceAll(text, "_", ""))
		return n, err == nil && low <= n && n <= high
	})
}

func tokens(field *int) setting {
	return scalar(field, "a number of tokens from 0 to 1000m, such as 150000 or 150k", func(text string) (int, bool) {
		n, err := strconv.ParseFloat(strings.NewReplacer("k", "e3", "m", "e6", "_", "").Replace(strings.ToLower(text)), 64)
		return int(n), err == nil && 0 <= n && n <= 1e9 && n == math.Trunc(n)
	})
}

func weight(field *float64) setting {
	return scalar(field, "a number from 0 to 1000", func(text string) (float64, bool) {
		n, err := strconv.ParseFloat(text, 64)
		return n, err == nil && 0 <= n && n <= 1000
	})
}

func boolean(field *bool) setting {
	return scalar(field, "true or false", func(text string) (value, ok bool) {
		switch strings.ToLower(text) {
		case "true", "yes", "on":
			return true, true
		case "false", "no", "off":
			return false, true
		}
		return false, false
	})
}

func severities(field *map[string]string) setting {
	return func(name string, value ast.Node) error {
		mapping, ok := value.(*ast.MappingNode)
		if !ok {
			return valueError(name, value, `a mapping such as "no-reason: off"`)
		}
		*field = make(map[string]string, len(mapping.Values))
		for _, entry := range mapping.Values {
			rule, severity := entry.Key.GetToken().Value, ""
			set := scalar(&severity, "error, warning or off", func(text string) (string, bool) {
				return text, text == "error" || text == "warning" || text == "off"
			})
			if err := set(join(name, rule), entry.Value); err != nil {
				return err
			}
			(*field)[rule] = severity
		}
		return nil
	}
}
