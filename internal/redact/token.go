package redact

import "strings"

// format describes a vendor's tokens: a prefix, then a random body.
type format struct {
	kind      string
	prefixes  []string
	body      func(byte) bool
	minLength int
	// valid tells a token from a look-alike, where the prefix cannot.
	valid func(body string) bool
}

var formats = []format{
	{"GitHub token", []string{"ghp_", "gho_", "ghu_", "ghs_", "ghr_"}, isAlnum, 30, nil},
	{"GitHub token", []string{"github_pat_"}, isURLSafe, 40, nil},
	{"GitLab token", []string{"glpat-", "gldt-", "glrt-", "glptt-", "gloas-"}, isDotted, 20, isNotWords},
	{"Anthropic key", []string{"sk-ant-"}, isURLSafe, 24, isNotWords},
	{"OpenRouter key", []string{"sk-or-"}, isURLSafe, 40, isNotWords},
	{"OpenAI key", []string{"sk-proj-", "sk-svcacct-", "sk-admin-"}, isURLSafe, 20, isNotWords},
	{"API key", []string{"sk-"}, isAlnum, 32, isNotWords},
	{"AWS access key", []string{"AKIA"}, isAlnum, 16, isAWSKeyID},
	{"AWS access key", []string{"ASIA"}, isAlnum, 16, isAWSSessionKeyID},
	{"Google API key", []string{"AIza"}, isURLSafe, 35, isNotWords},
	{"Google OAuth secret", []string{"GOCSPX-", "ya29."}, isDotted, 24, isNotWords},
	{"Slack token", []string{"xoxb-", "xoxp-", "xoxa-", "xoxr-", "xoxs-", "xoxe-", "xoxc-", "xapp-"}, isURLSafe, 24, isNotWords},
	{"Slack webhook", []string{"hooks.slack.com/services/"}, isBase64, 40, nil},
	{"Discord webhook", []string{"discord.com/api/webhooks/"}, isURLPath, 60, nil},
	{"Stripe key", []string{"sk_live_", "rk_live_", "sk_test_", "rk_test_", "whsec_"}, isAlnum, 20, isNotWords},
	{"npm token", []string{"npm_"}, isAlnum, 36, isNotWords},
	{"PyPI token", []string{"pypi-AgE"}, isURLSafe, 50, nil},
	{"RubyGems key", []string{"rubygems_"}, isHex, 48, nil},
	{"Docker token", []string{"dckr_pat_"}, isURLSafe, 24, isNotWords},
	{"Hugging Face token", []string{"hf_"}, isAlnum, 34, isNotWords},
	{"Groq key", []string{"gsk_"}, isAlnum, 48, nil},
	{"xAI key", []string{"xai-"}, isAlnum, 60, nil},
	{"Perplexity key", []string{"pplx-"}, isAlnum, 40, nil},
	{"SendGrid key", []string{"SG."}, isDotted, 66, isNotWords},
	{"Shopify token", []string{"shpat_", "shpss_", "shpca_", "shppa_"}, isHex, 32, nil},
	{"DigitalOcean token", []string{"dop_v1_", "doo_v1_", "dor_v1_"}, isHex, 64, nil},
	{"Databricks token", []string{"dapi"}, isHex, 32, nil},
	{"Supabase key", []string{"sbp_", "sb_secret_"}, isURLSafe, 30, isNotWords},
	{"Linear key", []string{"lin_api_"}, isAlnum, 40, nil},
	{"Notion token", []string{"ntn_"}, isAlnum, 40, nil},
	{"Atlassian token", []string{"ATATT3"}, isURLSafe, 100, nil},
	{"Grafana token", []string{"glsa_", "glc_"}, isURLSafe, 32, isNotWords},
	{"Vault token", []string{"hvs.", "hvb."}, isURLSafe, 24, isNotWords},
	{"Tailscale key", []string{"tskey-"}, isURLSafe, 30, isNotWords},
	{"age key", []string{"AGE-SECRET-KEY-1"}, isAlnum, 58, nil},
	{"JSON web token", []string{"eyJ"}, isDotted, 40, isSignedJWT},
}

func findTokens(text string) (found []Secret) {
	for _, format := range formats {
		for _, prefix := range format.prefixes {
			found = append(found, format.find(text, prefix)...)
		}
	}
	return found
}

func (f format) find(text, prefix string) (found []Secret) {
	end := 0
	for start, bodyStart := range occurrences(text, prefix) {
		if start < end || !startsWord(text, start) {
			continue
		}
		end = skip(text, bodyStart, f.body)
		body := strings.TrimRight(text[bodyStart:end], ".")
		if len(body) >= f.minLength && !isPlaceholder(body) && (f.valid == nil || f.valid(body)) {
			found = append(found, Secret{start, bodyStart + len(body), f.kind})
		}
	}
	return found
}

func isURLPath(c byte) bool { return isURLSafe(c) || c == '/' }

func isAWSKeyID(body string) bool {
	return len(body) == 16 && body == strings.ToUpper(body)
}

// isAWSSessionKeyID is stricter because its prefix is a word.
func isAWSSessionKeyID(body string) bool { return isAWSKeyID(body) && !isPronounceable(body) }

func isSignedJWT(body string) bool {
	parts := strings.SplitN(body, ".", 4)
	// Tutorials all show a token for the subject "1234567890".
	const tutorialClaims = "eyJzdWIiOiIxMjM0NTY3ODkw"
	return len(parts) >= 3 && strings.HasPrefix(parts[1], "eyJ") && len(parts[2]) >= 20 &&
		!strings.HasPrefix(parts[1], tutorialClaims)
}

// findPrivateKeys finds PEM blocks that hold key material, also when they are
// cut short, quoted, escaped or folded onto one line.
func findPrivateKeys(text string) (found []Secret) {
	const dashes = "-----"
	for start, labelStart := range occurrences(text, dashes+"BEGIN ") {
		label, rest, _ := strings.Cut(text[labelStart:], dashes)
		if !strings.Contains(label, "PRIVATE KEY") || len(label) > 40 {
			continue
		}
		body, after, _ := strings.Cut(rest, dashes)
		length := keyMaterialEnd(body)
		if length == 0 {
			continue
		}
		if footer := "END " + label + dashes; strings.HasPrefix(after, footer) {
			length = len(body) + len(dashes) + len(footer)
		}
		found = append(found, Secret{start, len(text) - len(rest) + length, "private key"})
	}
	return found
}

// keyMaterialEnd returns where the base64 lines at the start of body end, or 0.
func keyMaterialEnd(body string) (end int) {
	const minLine, maxHeaders, maxGap = 40, 160, 16
	for i, limit := 0, maxHeaders; i < min(limit, len(body)); i++ {
		line := body[i:skip(body, i, isBase64)]
		i += len(line)
		// A mention of the header may be followed by a hash, a path or an excerpt.
		material := len(line) >= minLine && !all(line, isHex) && !isWordy(line) && !hasPlaceholderWord(line)
		if material && (end > 0 || !strings.HasPrefix(body[i:], "...")) || end > 0 && strings.HasSuffix(line, "=") {
			end, limit = i, i+maxGap
		}
	}
	return end
}
