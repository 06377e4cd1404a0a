package redact

import "strings"

// findURLPasswords finds the password in scheme://user:password@host.
func findURLPasswords(text string) (found []Secret) {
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
		if !strings.ContainsAny(user, "?#[") && isURLPassword(user, password, authority[at+1:]) {
			found = append(found, Secret{start + len(user) + 1, start + at, "password in a URL"})
		}
	}
	return found
}

func isURLPassword(user, password, host string) bool {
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

// credentialName is the ending of a name that is given a credential.
type credentialName struct {
	ending, kind string
	minLength    int
}

var credentialNames = []credentialName{
	{"password", "password", 8},
	{"passwd", "password", 8},
	{"passphrase", "password", 8},
	{"_pass", "password", 8},
	{"pwd", "password", 8},
	{"secret", "secret", 16},
	{"secret_key_base", "secret", 16},
	{"token", "access token", 16},
	{"key", "API key", 16},
}

// findAssignments finds random values that are given to a credential's name.
func findAssignments(text, lower string) (found []Secret) {
	for _, name := range credentialNames {
		end := 0
		for nameStart, nameEnd := range occurrences(lower, name.ending) {
			start, ok := valueStart(text, nameEnd)
			if !ok || start < end || !namesCredential(lower[max(0, nameStart-24):nameStart], name.ending) {
				continue
			}
			value := valueAt(text, start)
			end = start + len(value)
			if len(value) >= name.minLength && isCredential(value) {
				found = append(found, Secret{start, end, name.kind})
			}
		}
	}
	return found
}

// namesCredential judges the qualifier in front: most keys are not secret, and
// some tokens are not.
func namesCredential(before, ending string) bool {
	before = strings.TrimRight(before, "_-. ")
	switch ending {
	case "key":
		return hasAnySuffix(before, "api", "secret", "access", "private", "auth", "signing", "encryption", "master", "account", "role") &&
			!strings.Contains(before, "public")
	case "token":
		return !hasAnySuffix(before, "page", "next", "continuation", "cursor", "sync", "csrf", "xsrf", "idempotency", "public")
	}
	return true
}

func hasAnySuffix(text string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(text, suffix) {
			return true
		}
	}
	return false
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

func isCredential(value string) bool {
	return !isPlaceholder(value) && !isCode(value) && !isUUID(value) && !isDigest(value) && !isPublic(value) && looksRandom(value)
}

// isPublic knows values that are made to be shown: addresses and publishable keys.
func isPublic(value string) bool {
	for _, prefix := range []string{"pk_", "pk.", "phc_", "sb_publishable_", "arn:"} {
		if strings.HasPrefix(value, prefix) {
			return true
		}
	}
	return strings.Contains(value, "://") || strings.HasPrefix(value, "0x") && len(value) == 42
}
