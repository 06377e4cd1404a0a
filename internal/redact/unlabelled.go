package redact

import "strings"

// findUnlabelled finds what is a credential by its shape alone.
func findUnlabelled(text string) (found []Secret) {
	inField := func(c byte) bool { return c > ' ' && c < 0x7f && !in("\"'`()[]<>,;|", c) }
	for start := 0; start < len(text); start++ {
		field := text[start:skip(text, start, inField)]
		if value := strings.TrimRight(field, ".:*"); isStrongPassword(value) {
			found = append(found, Secret{Start: start, End: start + len(value)})
		} else if password, ok := loginPassword(field); ok {
			found = append(found, Secret{Start: start + password.Start, End: start + password.End})
		} else if len(field) >= minRandom {
			found = append(found, findRandom(field, start)...)
		}
		start += len(field)
	}
	return found
}

// loginPassword finds the password in user:password@host, which has no scheme.
func loginPassword(field string) (Secret, bool) {
	colon, at := strings.IndexByte(field, ':'), strings.LastIndexByte(field, '@')
	if colon < 1 || at < colon || at+1 == len(field) || strings.Contains(field, "://") || strings.HasPrefix(field, "mailto:") {
		return Secret{}, false
	}
	password := field[colon+1 : at]
	// In a package or an image, a version or a digest follows the @.
	isHost := isAlpha(field[at+1]) && !hasAnyPrefix(field[at+1:], "sha256", "latest")
	return Secret{Start: colon + 1, End: at}, isHost && looksChosen(password) && !isReference(password)
}

// minRandom is the length from which a random string is taken for a credential.
const minRandom = 20

// findRandom finds the random strings in a field that starts at offset.
func findRandom(field string, offset int) (found []Secret) {
	if hasAnyPrefix(lowerASCII(field), "sha1", "sha256", "sha384", "sha512", "h1:", "data:") {
		return nil
	}
	// In most addresses a random segment is an id, but a webhook's is its key.
	isWebhook := strings.Contains(field, "hook") || strings.Contains(field, "/bot")
	inRun := func(c byte) bool { return isURLSafe(c) || c == '+' || c == '/' && !isWebhook }
	for i := 0; i < len(field); i++ {
		run := field[i:skip(field, i, inRun)]
		end := i + len(run)
		isUser := strings.HasPrefix(run, "//") && strings.HasPrefix(field[end:], "@")
		if isUser {
			i, run = i+2, run[2:]
		}
		touchesDot := i > 0 && field[i-1] == '.' || strings.HasPrefix(field[end:], ".") && end+1 < len(field)
		inPath := strings.Contains(run, "/") && (run[0] == '/' || touchesDot)
		if len(run) >= minRandom && !inPath && (isGenerated(run) && !isID(run) || isUser && looksRandom(run)) {
			if padded := skip(field, end, func(c byte) bool { return c == '=' }); padded-end <= 2 {
				end = padded
			}
			found = append(found, Secret{Start: offset + i, End: offset + end})
		}
		i = end
	}
	return found
}

// isID knows random strings that are made to be shown: ULIDs, content addresses,
// SSH public keys and the ids of API objects.
func isID(value string) bool {
	isULID := len(value) == 26 && value[0] == '0' && value == strings.ToUpper(value)
	return isULID || isPublic(value) || isPatterned(value) ||
		hasAnyPrefix(value, "bafy", "bafk", "AAAAB3", "AAAAC3", "toolu_", "call_", "msg_", "req_", "cus_", "sub_", "pi_", "ch_", "evt_", "price_")
}

// isStrongPassword reports whether value has all four classes of character that
// password rules ask for. Names have "@", "#" and "$" too, so those are not enough.
func isStrongPassword(value string) bool {
	const minLength = 10
	if len(value) < minLength || !isAlnum(value[0]) || !isMixed(value) {
		return false
	}
	return strings.ContainsAny(value, "!^") && all(value, func(c byte) bool { return isAlnum(c) || in("!@#$%^&*", c) })
}
