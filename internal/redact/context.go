package redact

import "strings"

// findURLPasswords finds the accepted passwords in scheme://user:password@host.
func findURLPasswords(text string, accept func(user, password, host string) bool) (found []Secret) {
	inAuthority := func(c byte) bool { return c > ' ' && !in("/\"`", c) }
	for _, start := range occurrences(text, "://") {
		authority := text[start:skip(text, start, inAuthority)]
		at := strings.LastIndexByte(authority, '@')
		if at < 0 {
			continue
		}
		user, password, _ := strings.Cut(authority[:at], ":")
		port := skip(password, 0, isDigit)
		if port > 0 && port < len(password) && in("?#,;)", password[port]) {
			continue // host:port, and the @ belongs to what follows
		}
		if !strings.ContainsAny(user, "?#[") && accept(user, password, authority[at+1:]) {
			found = append(found, Secret{start + len(user) + 1, start + at, "password in a URL"})
		}
	}
	return found
}

func isSureURLPassword(user, password, host string) bool {
	if len(password) < 6 || password == user || isPlaceholder(password) || isCode(password) {
		return false
	}
	if len(password) >= 12 && looksRandom(password) {
		return true
	}
	// A memorable password counts unless it is plain words, or for a
	// development machine.
	return !isLocalHost(host) && !isStock(password) && strings.ContainsAny(password, "0123456789!#%^&*@")
}

func isLocalHost(host string) bool {
	host = strings.TrimRight(lowerASCII(host[:skip(host, 0, isDotted)]), ".")
	dot := strings.LastIndexByte(host, '.')
	switch host[dot+1:] {
	case "local", "localhost", "test", "invalid", "example":
		return true
	}
	return dot < 0 || strings.HasPrefix(host, "127.") || host == "0.0.0.0" || host == "host.docker.internal"
}

// findHeaders finds the credentials of an HTTP Authorization header.
func findHeaders(text, lower string) (found []Secret) {
	inToken := func(c byte) bool { return isBase64(c) || in("-._~", c) }
	for _, scheme := range []string{"bearer ", "basic ", "token "} {
		for word, end := range occurrences(lower, scheme) {
			if scheme != "bearer " && !strings.Contains(lower[max(0, word-20):word], "authorization") {
				continue
			}
			start := skip(text, end, isBlank)
			token := text[start:skip(text, start, inToken)]
			value := strings.TrimRight(token, ".")
			if len(value) >= 16 && !isPlaceholder(token) && !isUUID(value) && looksRandom(value) {
				found = append(found, Secret{start, start + len(value), "authorization header"})
			}
		}
	}
	return found
}

// findAssignments finds values that are given to a credential's name and can
// hardly be anything else.
func findAssignments(text, lower string) (found []Secret) {
	var last Secret
	for label := range labels(text, lower) {
		start, ok := valueStart(text, label.end)
		if !ok || last.Start < start && start < last.End {
			continue
		}
		value := valueAt(text, start)
		last = Secret{start, start + len(value), sureKind(label.kind, lower[label.start:label.end], value)}
		if last.Kind != "" {
			found = append(found, last)
		}
	}
	return found
}

// sureKind names the credential that value is under its label, or returns "".
func sureKind(kind labelKind, name, value string) string {
	const minPassword, minKey = 8, 16
	switch {
	case len(value) < minPassword || !canBeCredential(value):
		return ""
	case kind == passwordLabel || kind == phraseLabel:
		// "pass" is also what tests do, so it needs the stronger sign.
		if looksRandom(value) || name != "pass" && isSurelyChosen(value) {
			return "password"
		}
	case len(value) < minKey || !looksRandom(value):
		return ""
	case name == "token":
		return "access token"
	case kind == secretLabel && strings.HasSuffix(name, "key"):
		return "API key"
	case kind == secretLabel:
		return "secret"
	}
	return ""
}

// isSurelyChosen tells a person's password from the name of a variable, a file
// or a vault entry, which seldom holds a number of two digits.
func isSurelyChosen(value string) bool {
	return looksChosen(value) && count(value, isDigit) >= 2 && !isReference(value) && !isStock(value)
}

// valueStart steps from the end of a name over "=", ":" or "is", and over the
// quotes and emphasis around them.
func valueStart(text string, i int) (int, bool) {
	isDressing := func(c byte) bool { return isBlank(c) || in("\"'`*\\", c) }
	i = skip(text, i, isDressing)
	for _, operator := range []string{":=", "=>", "=", ":", "is "} {
		if strings.HasPrefix(text[i:], operator) {
			return skip(text, i+len(operator), isDressing), true
		}
	}
	return 0, false
}

func valueAt(text string, start int) string {
	stops := "\"'`\\"
	quoted := in(stops, text[start-1])
	if !quoted {
		stops += ",;&|"
	}
	value := text[start:skip(text, start, func(c byte) bool { return c > ' ' && c < 0x7f && !in(stops, c) })]
	if rest := text[start+len(value):]; strings.HasPrefix(rest, "…") || strings.HasSuffix(value, "...") {
		return ""
	}
	if quoted {
		return value
	}
	return strings.TrimRight(value, ".:)]}*")
}

func canBeCredential(value string) bool {
	return !isPlaceholder(value) && !isCode(value) && !isUUID(value) && !isDigest(value) && !isPublic(value)
}

// isPublic knows values that are made to be shown: addresses and publishable keys.
func isPublic(value string) bool {
	return hasAnyPrefix(value, "pk_", "pk.", "phc_", "sb_publishable_", "arn:") ||
		strings.Contains(value, "://") || strings.HasPrefix(value, "0x") && len(value) == 42
}
