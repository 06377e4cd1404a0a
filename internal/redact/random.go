package redact

import "strings"

// looksRandom tells generated text from words, names, paths and numbers.
func looksRandom(value string) bool {
	if len(value) >= 24 && all(value, isHex) {
		return !all(value, isDigit)
	}
	return !isWordy(value) && switches(value) >= 3
}

// isNotWords is the lower bar for text that follows a vendor's prefix.
func isNotWords(body string) bool {
	return !isWordy(body) || switches(body)*4 > len(body)
}

// switches counts the changes between digits and letters, and to upper case.
func switches(value string) (count int) {
	for i := 1; i < len(value); i++ {
		a, b := value[i-1], value[i]
		if isAlnum(a) && isAlnum(b) && (isDigit(a) != isDigit(b) || isLower(a) && isUpper(b)) {
			count++
		}
	}
	return count
}

// isWordy reports whether most of value is words, as in an identifier or path.
func isWordy(value string) bool {
	inWords, counted := 0, 0
	for i := 0; i < len(value); {
		end := skip(value, i, isLower)
		if isUpper(value[i]) {
			if end = skip(value, i+1, isLower); end == i+1 {
				end = skip(value, i, isUpper)
			}
		}
		if end == i {
			end++
		}
		if isAlnum(value[i]) {
			counted += end - i
		}
		if isPronounceable(value[i:end]) {
			inWords += end - i
		}
		i = end
	}
	return inWords*5 >= counted*3
}

func isPronounceable(word string) bool {
	vowels := 0
	for i := range len(word) {
		if isDigit(word[i]) {
			return false
		}
		if in("aeiouyAEIOUY", word[i]) {
			vowels++
		}
	}
	return len(word) >= 3 && vowels*4 >= len(word) || len(word) >= 5 && vowels*5 >= len(word) && all(word[1:], isLower)
}

// isPlaceholder reports whether value was made up, masked or cut to be shown.
func isPlaceholder(value string) bool {
	return hasPlaceholderWord(value) || isPatterned(value)
}

func hasPlaceholderWord(value string) bool {
	lower := lowerASCII(value)
	for _, word := range []string{"redacted", "example", "sample", "dummy", "placeholder", "changeme", "replace", "xxxxx", "***", "...", "…"} {
		if strings.Contains(lower, word) {
			return true
		}
	}
	// Short words turn up by chance in long tokens, so they must lead.
	return strings.HasPrefix(lower, "your") || strings.HasPrefix(lower, "fake") || strings.HasPrefix(lower, "test")
}

// isPatterned reports whether most characters repeat or count up from one just
// before them, as in 0000, abcd1234 and a1b2c3.
func isPatterned(value string) bool {
	value = lowerASCII(value)
	predictable := 0
	for i := 1; i < len(value); i++ {
		if value[i]-value[i-1] <= 1 || i > 1 && value[i]-value[i-2] == 1 {
			predictable++
		}
	}
	return predictable*5 >= len(value)*3
}

// isStock knows the passwords that documentation uses.
func isStock(password string) bool {
	lower := lowerASCII(password)
	return strings.Contains(lower, "password") || strings.Contains(lower, "secret") ||
		lower == "hunter2" || strings.HasPrefix(lower, "pass") && all(lower[4:], isDigit)
}

// isCode reports whether value is a variable, template, call or path.
func isCode(value string) bool {
	return in("$%<{[(~./", value[0]) || strings.Contains(value, "${") || strings.Contains(value, "{{") ||
		strings.ContainsAny(value, "([") && isDotted(value[0]) && all(value[:strings.IndexAny(value, "([")], isDotted)
}

func isUUID(value string) bool {
	return len(value) == 36 && strings.Count(value, "-") == 4 && all(strings.ReplaceAll(value, "-", ""), isHex)
}

// isDigest knows labelled hashes and abbreviated commits. Long bare hex under a
// credential's name is taken for what the name says.
func isDigest(value string) bool {
	return len(value) <= 12 && all(value, isHex) ||
		strings.HasPrefix(value, "sha256") || strings.HasPrefix(value, "sha512") || strings.HasPrefix(value, "SHA256:")
}
