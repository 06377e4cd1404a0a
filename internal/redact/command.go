package redact

import "strings"

// passwordFlags lists the short flags that take a password. They mean something
// else to other programs; a long flag is a label.
var passwordFlags = []struct {
	programs, flag string
	attached       bool // the value must touch the flag
}{
	{" mysql mysqldump mysqladmin mariadb 7z rar unrar ", "-p", true},
	{" login sshpass mongo mongosh mongodump mongorestore cqlsh ", "-p", false},
	{" sqlcmd bcp zip unzip ipmitool ", "-P", false},
	{" redis-cli valkey-cli ", "-a", false},
	{" ldapsearch ldapadd ldapmodify add-generic-password ", "-w", false},
	{" ssh-keygen ", "-N", false},
	{" openssl ", "-k", false},
	{" keytool jarsigner ", "-storepass", false},
	{" keytool jarsigner ", "-keypass", false},
}

// findArguments finds the passwords in commands.
func findArguments(text string) (found []Secret) {
	for _, dash := range occurrences(text, " -") {
		before := text[max(0, dash-reachBytes/2) : dash-1]
		near := text[:min(len(text), dash+reachBytes)]
		flag := near[dash-1 : skip(near, dash, isURLSafe)]
		value := nextWord(near, dash-1+len(flag))
		switch {
		case listed(" -u --user --proxy-user --auth -a ", flag) && strings.ContainsAny(value.text, ":%"):
			// user:password, but not uid:gid.
			value.start += strings.IndexAny(value.text, ":%") + 1
			if isArgument(text, value) && !isDigit(value.text[0]) && !isCode(text[value.start:value.end]) {
				found = append(found, value.secret())
			}
		case flag == "--password-stdin" || flag == "--with-token" || flag == "-S" && strings.HasSuffix(before, "sudo "):
			if i := strings.LastIndex(before, "echo "); i >= 0 {
				if value = nextWord(near, dash-1-len(before)+i+len("echo")); isArgument(text, value) {
					found = append(found, value.secret())
				}
			}
		}
		for _, p := range passwordFlags {
			if !strings.HasPrefix(near[dash-1:], p.flag) || !runs(before, p.programs) {
				continue
			}
			value := flagValue(near, dash-1+len(p.flag))
			if isArgument(text, value) && (!p.attached || !strings.Contains(value.gap, " ")) {
				found = append(found, value.secret())
			}
		}
	}
	return found
}

// flagValue reads the word after a flag that ends at i, which a quote may touch.
func flagValue(text string, i int) word {
	w := nextWord(text, i)
	if w.gap == "'" || w.gap == `"` {
		if length := quotedLength(" "+w.gap, text[w.start:]); length > 0 {
			w.text, w.end = text[w.start:w.start+length], w.start+length
		}
	}
	return w
}

func isArgument(text string, w word) bool {
	value := text[w.start:w.end]
	return value != "" && value[0] != '-' && strings.Trim(w.gap, ` ="'\`) == "" && !isStandIn(value) && !listed(ordinaryWords, value)
}

// runs reports whether the command that before ends in names one of the programs.
func runs(before, programs string) bool {
	before = strings.ReplaceAll(before, "\\\n", " ")
	fields := strings.Fields(before[strings.LastIndexAny(before, "\n|`")+1:])
	for i := len(fields) - 1; i >= 0; i-- {
		name := fields[i][strings.LastIndexAny(fields[i], `/("'`)+1:]
		if listed(programs, name) {
			return true
		}
		if listed(" && ssh scp run mkdir ", name) || strings.HasSuffix(name, ";") {
			break // another command, with its own flags
		}
	}
	return false
}

// findCookies finds the values in a Cookie header that are too long for settings.
func findCookies(text, lower string) (found []Secret) {
	const minLength = 8
	for _, lead := range []string{"cookie", " -b "} {
		done := 0
		for _, i := range occurrences(lower, lead) {
			if i < done {
				continue
			}
			for i = skip(text, i, func(c byte) bool { return in(": \"'`", c) }); ; {
				equals := skip(text, i, isDotted)
				if done = equals; equals == i || !strings.HasPrefix(text[equals:], "=") {
					break
				}
				done = skip(text, equals, func(c byte) bool { return c > ' ' && !in(";,\"'`\\", c) })
				value := strings.TrimRight(text[equals+1:done], ".")
				if len(value) >= minLength && !isStandIn(value) && !listed(" path domain expires max-age ", text[i:equals]) {
					found = append(found, Secret{Start: equals + 1, End: equals + 1 + len(value)})
				}
				i = skip(text, done, func(c byte) bool { return in("; ", c) })
			}
		}
	}
	return found
}
