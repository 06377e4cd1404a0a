package cli

import (
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"handoff/internal/audit"
	"handoff/internal/redact"
)

func auditCommand() command {
	return command{
		name: "audit", usage: "find what a compaction summary dropped, changed or made up", formats: []string{"json"},
		description: "It compares the last summary with what you typed before it, and with the instruction and memory files.",
		flags: append([]cli.Flag{
			&cli.StringFlag{Name: "summary", Usage: "audit the text in `FILE`, or - for standard input, in place of the session's summary", TakesFile: true},
			&cli.BoolFlag{Name: "all", Usage: "audit every summary, and draw a grid of rails against compactions"},
		}, sessionFlags()...),
		run: runAudit,
	}
}

type verdictJSON struct {
	Verdict audit.Verdict `json:"verdict"`
	Said    string        `json:"said"`
	Summary string        `json:"summary"`
	Why     string        `json:"why,omitempty"`
	Round   int           `json:"round"`
}

type auditJSON struct {
	Verdicts []verdictJSON `json:"verdicts"`
}

// auditRound is the audit of one summary.
type auditRound struct {
	number   int // of the compaction, from 1; 0 for a text of the user's choice
	findings []audit.Finding
}

func runAudit(in *invocation) error {
	if in.IsSet("summary") && in.Bool("all") {
		return errors.New("--all cannot go with --summary; leave one of them out")
	}
	in.coversPackages = true
	if _, err := in.readAll(!in.IsSet("summary")); err != nil {
		return err
	}
	rounds, err := in.auditRounds()
	if err != nil {
		return err
	}
	report, alarmed := auditJSON{[]verdictJSON{}}, false
	for _, round := range rounds {
		for i, f := range round.findings {
			f.Said, f.Summary = redact.Secrets(f.Said), redact.Secrets(f.Summary)
			round.findings[i], alarmed = f, alarmed || f.Verdict.IsAlarm()
			report.Verdicts = append(report.Verdicts, verdictJSON{f.Verdict, f.Said, f.Summary, f.Why, round.number})
		}
	}
	switch {
	case in.wantsJSON():
		err = in.out.json(report)
	case len(rounds) == 0:
		in.out.line("This session has no summary yet, so there is nothing to audit.")
	case in.Bool("all"):
		in.printAuditGrid(rounds)
	default:
		in.printAudit(rounds[0])
	}
	if err == nil && alarmed {
		return errFindings
	}
	return err
}

func (in *invocation) auditRounds() ([]auditRound, error) {
	if in.workspace.Session().Path == "" {
		in.log.note("No session was found, so only what the text says of the files can be checked.")
	}
	auditor := in.workspace.Auditor()
	if in.IsSet("summary") {
		text, err := in.text("summary")
		return []auditRound{{findings: auditor.Text(text)}}, err
	}
	var rounds []auditRound
	for i, index := range slices.Backward(auditor.Summaries()) {
		rounds = append(rounds, auditRound{i + 1, auditor.At(index)})
		if !in.Bool("all") {
			break
		}
	}
	slices.Reverse(rounds)
	return rounds, nil
}
