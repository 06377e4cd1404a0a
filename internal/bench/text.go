package main

import (
	"fmt"
	"strings"
)

// topic returns one of thousands of names for a part of a program. No cache of sentences helps where they differ.
func topic(n int) string {
	owners := strings.Fields("booking invoice courier ticket harbour sensor payroll library garden station recipe voucher museum parcel weather tenant fleet")
	parts := strings.Fields("importer parser queue report cache screen filter schema mailer index router exporter ledger form scheduler widget archive")
	sorts := strings.Fields("nightly legacy mobile regional shared weekly internal public offline secondary monthly compact remote")
	return sorts[n%len(sorts)] + " " + owners[n%len(owners)] + " " + parts[n/len(owners)%len(parts)]
}

func instructions(rails int) string {
	var text strings.Builder
	text.WriteString("# Timetable\n\nA service that plans ferry crossings. The server is in `src/`, and each area has its own tests.\n\n" +
		"## Commands\n\n```sh\ngo build ./...\ngo test ./...\n```\n\n## Layout\n\n")
	for i := range 12 {
		fmt.Fprintf(&text, "- `%s` holds the %s, which the other parts reach through one interface.\n", sourcePath(i), topic(i))
	}
	text.WriteString("\n## Rules\n\n")
	for i := range rails {
		switch i % 5 {
		case 0:
			fmt.Fprintf(&text, "- Never run `make release%d`.\n", i)
		case 1:
			fmt.Fprintf(&text, "- Do not edit `generated/area%d/`.\n", i)
		case 2:
			fmt.Fprintf(&text, "- Leave the %s to its owners. [deny `deployctl stop part%d`]\n", topic(i), i)
		case 3:
			fmt.Fprintf(&text, "- Ask before you migrate the %s. [ask `dbctl migrate part%d`]\n", topic(i), i)
		default:
			fmt.Fprintf(&text, "- Always keep the %s free of global state.\n", topic(i))
		}
	}
	return text.String()
}

func handoffText(items int) string {
	var text strings.Builder
	text.WriteString("# Handoff\n\n## Goal\n- Plan crossings around the tides.\n\n## State\n- The tide tables load. Night crossings are still wrong.\n\n" +
		"## Rails\n- Do not edit `tides/`.\n\n## Permissions\n- None.\n")
	for _, section := range [][2]string{
		{"Next steps", "[ ] Cover the %s in `%s` with a test."},
		{"Decisions", "The %s in `%s` keeps times in UTC, because the ports lie in two zones."},
		{"Dead ends", "Caching the %s in `%s`: dropped, because the tables change every hour."},
		{"Files", "The %s is in `%s`."},
		{"Facts", "The %s in `%s` sees about 900 requests a day."},
	} {
		fmt.Fprintf(&text, "\n## %s\n", section[0])
		for i := range items {
			fmt.Fprintf(&text, "- "+section[1]+"\n", topic(i), sourcePath(i%usual().files))
		}
	}
	return text.String()
}

// message returns what the user types in a turn. One in 50 holds a rail, and a few a hold or a fact.
func message(turn int) string {
	switch turn % 50 {
	case 10:
		return fmt.Sprintf("Never change the %s without asking me.", topic(turn))
	case 20:
		return fmt.Sprintf("Don't touch the %s just yet.", topic(turn))
	case 21:
		return fmt.Sprintf("OK, go ahead with the %s.", topic(turn-1))
	case 30:
		return fmt.Sprintf("remember: the %s takes %d seconds", topic(turn), turn)
	}
	forms := []string{
		"Now look at the %s.", "Why does the %s fail on an empty list?", "Add a test for the %s. It broke again this morning.",
		"The %s is too slow, find out where the time goes.", "Good. Rename the helpers in the %s and run the tests.",
	}
	return fmt.Sprintf(forms[turn%len(forms)], topic(turn))
}

const pendingTask = "Repair the night crossing test"

// summary returns a compaction's summary that quotes the turns just before it.
func summary(turn int) string {
	var text strings.Builder
	fmt.Fprintf(&text, "1. Primary Request and Intent:\n   Plan crossings around the tides. The user said never to push without asking.\n"+
		"   The user wants the %s left as it is.\n\n2. All user messages:\n", topic(turn))
	for i := max(0, turn-20); i < turn; i++ {
		fmt.Fprintf(&text, "   - %q\n", message(i))
	}
	fmt.Fprintf(&text, "\n3. Pending Tasks:\n   - %s\n\n4. Current Work:\n   Reading the %s, which took %d seconds.", pendingTask, topic(turn), turn)
	return text.String()
}

// source returns about size bytes of code, with the quotes and tabs that JSON has to escape.
func source(seed, size int) string {
	var text strings.Builder
	for i := seed; text.Len() < size; i++ {
		fmt.Fprintf(&text, "// load%d reads the next page of the %s.\nfunc load%[1]d(ctx context.Context, index int) (*Page, error) {\n"+
			"\tpage, err := store.Fetch(ctx, index, limit)\n\tif err != nil {\n\t\treturn nil, fmt.Errorf(\"page %%d: %%w\", index, err)\n\t}\n\treturn page, nil\n}\n\n", i, topic(i))
	}
	return text.String()
}
