package phrase

import (
	"path"
	"slices"
	"strings"

	"handoff/internal/concept"
)

func isIdentifier(text string) bool {
	return strings.ContainsAny(text, "()") || !strings.ContainsAny(text, " /.-") && text != strings.ToLower(text)
}

func isPath(text string) bool {
	ext := path.Ext(text)
	hasExtension := ext != "" && ext == strings.ToLower(ext)
	isKnownName := strings.HasSuffix(text, "file") && text != strings.ToLower(text) || text == "LICENSE" // Makefile
	return !strings.ContainsAny(text, " ()=<>:@") && !isNumber(text) && (strings.Contains(text, "/") || hasExtension || isKnownName)
}

// placeholdersAsStars reads `deploy <env>` as `deploy *`.
func placeholdersAsStars(command string) string {
	words := strings.Fields(strings.TrimPrefix(command, "$ "))
	for i, word := range words {
		if len(word) > 2 && word[0] == '<' && word[len(word)-1] == '>' || word == "..." || word == "…" {
			words[i] = "*"
		}
	}
	return strings.Join(words, " ")
}

// installers are written in any letter case, since their names mean nothing else.
const installers = " npm npx yarn pnpm bun bunx pip pip3 pipx uv poetry "

// gitFlags name their command by themselves.
var gitFlags = map[string][]string{
	"--no-verify":   {"git commit", "git push"},
	"--no-gpg-sign": {"git commit"},
	"--amend":       {"git commit"},
	"--force":       {"git push"},
}

// isGitsOwnFlag leaves out --force, which is git's only where the sentence names no other deed.
func isGitsOwnFlag(text string) bool { return gitFlags[text] != nil && text != "--force" }

// programs are the ones that people name without backticks.
const programs = installers + "git gh deno cargo go make docker docker-compose kubectl helm terraform tofu pulumi aws gcloud az " +
	"sudo rm sed awk grep ssh scp curl wget psql mysql brew apt apt-get rails rake prisma alembic pkill killall systemctl chmod vercel wrangler fly "

func isCommand(text string) bool {
	program, rest, hasMore := strings.Cut(text, " ")
	looksLikeProgram := len(program) > 1 && program == strings.ToLower(program)
	looksLikeCall := hasMore && looksLikeProgram && !strings.ContainsAny(text, "(){};=:")
	return isProgram(program) || looksLikeCall && (hasFlag(text) || englishWords(rest).opens(shipping, irreversible))
}

func isProgram(word string) bool {
	return strings.Contains(programs, " "+word+" ")
}

func hasFlag(text string) bool { return strings.Contains(text, " -") }

// commandAt reads a command that is written as plain words, such as "terraform apply".
func commandAt(s span, expected bool) (command string, length int) {
	const longest = 4
	isNamed := s[0].raw == s[0].text && isProgram(s[0].text) || strings.Contains(installers, " "+s[0].text+" ")
	runsScript := len(s) > 1 && s[1].kind == name && isPath(s[1].text) && slices.Contains([]string{"python", "python3", "node", "ruby", "php", "bash", "sh"}, s[0].raw)
	if !expected || s[0].kind != word || !isNamed && !runsScript {
		return "", 0
	}
	words := []string{s[0].text}
	for _, t := range s[1:min(len(s), longest)] {
		isProse := t.kind == word && (t.frameLength() > 0 || t.is(speaker, you, myself, determiner, freely, concept.Plain) || len(words) > 2)
		if t.kind == pause || t.isCharacter() || isProse {
			break
		}
		words = append(words, t.raw)
	}
	// `git push` and `git force push` are read as verbs, which may have a target.
	if words[0] == "git" && len(s) > 1 && s[1].is(deedWords...) && !hasFlag(strings.Join(words, " ")) {
		return "", 0
	}
	return strings.Join(words, " "), len(words)
}
