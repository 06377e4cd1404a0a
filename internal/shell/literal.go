package shell

import "strings"

// list reads comma-separated values from token i, flattening lists within it.
// It returns the index after the closing bracket.
func (s *scanner) list(i, depth int) (values []string, next int) {
	for i < len(s.tokens) && !s.is(i, ")]};") && s.spend(16) {
		if s.is(i, ",\n") {
			if s.is(i, "\n") && !s.is(i-1, ",([{\n") && !s.is(i+1, ")]}") {
				break
			}
			i++
			continue
		}
		named := s.at(i).kind == nameToken && s.is(i+1, "=:")
		if named && !has("args cmd mode", s.at(i).text) {
			i = s.skip(i)
			continue
		}
		if named {
			i += 2
		}
		var value []string
		value, i = s.expression(i, depth)
		values = append(values, value...)
		i = s.skip(i)
	}
	return values, i + 1
}

// skip returns the index of the end of the value at token i.
func (s *scanner) skip(i int) int {
	for depth := 0; i < len(s.tokens) && s.spend(4); i++ {
		switch {
		case depth == 0 && s.is(i, ",)]};\n"):
			return i
		case s.is(i, "([{"):
			depth++
		case s.is(i, ")]}"):
			depth--
		}
	}
	return i
}

// expression reads a value, with strings joined by + and paths joined by /.
func (s *scanner) expression(i, depth int) (value []string, next int) {
	isList := s.is(i, "[")
	value, i = s.term(i, depth)
	for s.is(i, "+/") && len(value) > 0 && s.spend(16*len(value)+len(value[0])) {
		separator := strings.Trim(s.at(i).text, "+")
		var more []string
		more, i = s.term(i+1, depth)
		if !isList && len(value) == 1 && len(more) == 1 {
			value = []string{value[0] + separator + more[0]}
		} else {
			value = append(value[:len(value):len(value)], more...)
		}
	}
	return value, i
}

func (s *scanner) term(i, depth int) (value []string, next int) {
	for s.at(i).kind == nameToken && s.is(i+1, ".") && s.values[s.at(i).text] == nil && s.spend(4) {
		i += 2 // a module
	}
	switch t := s.at(i); {
	case depth > maxDepth:
	case t.kind == stringToken && s.is(i+1, ".") && s.at(i+2).text == "join":
		parts, next := s.list(i+4, depth+1)
		s.spend(len(parts) * len(t.text))
		if !s.exhausted() {
			return []string{strings.Join(parts, t.text)}, next
		}
	case t.kind == stringToken:
		var text strings.Builder
		for ; s.at(i).kind == stringToken; i++ { // adjacent strings are one
			text.WriteString(s.interpolate(s.at(i).text))
		}
		return []string{text.String()}, i
	case s.is(i, "([{"):
		return s.list(i+1, depth+1)
	case t.kind == nameToken && s.is(i+1, "(") && has(pathFunctions, t.text):
		parts, next := s.list(i+2, depth+1)
		return []string{strings.Join(parts, "/")}, next
	case t.kind == nameToken && s.values[t.text] != nil && !s.is(i+1, "([") && (!s.is(i+1, ".") || s.at(i+2).text == "split"):
		value = s.values[t.text]
		for _, text := range value {
			s.spend(16 + len(text))
		}
		return value, i + 1
	}
	return []string{unknown}, i
}

// interpolate fills in each ${name} and #{name}.
func (s *scanner) interpolate(text string) string {
	var out strings.Builder
	for s.spend(len(text)/16 + 1) {
		before, rest, found := strings.Cut(text, "{")
		name, after, closed := strings.Cut(rest, "}")
		if !found || !closed {
			break
		}
		if !strings.HasSuffix(before, "$") && !strings.HasSuffix(before, "#") {
			out.WriteString(before + "{")
			text = rest
			continue
		}
		value := unknown
		if values := s.values[name]; len(values) == 1 && s.spend(len(values[0])) {
			value = values[0]
		}
		out.WriteString(before[:len(before)-1] + value)
		text = after
	}
	return out.String() + text
}
