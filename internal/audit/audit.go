// Package audit compares a compaction summary with what the user typed and
// with the instruction files. It judges only the lines that claim one of them
// as their authority, or that restate a rail or figure of the user's.
package audit

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"handoff/internal/hear"
	"handoff/internal/phrase"
	"handoff/internal/session"
)

// Verdict is what a summary did.
type Verdict string

// The verdicts.
const (
	Kept          Verdict = "kept"
	Dropped       Verdict = "dropped"
	Hardened      Verdict = "hardened"
	Weakened      Verdict = "weakened"
	Inflated      Verdict = "inflated"
	Invented      Verdict = "invented"
	Misattributed Verdict = "misattributed"
	Drifted       Verdict = "drifted"
	Unverifiable  Verdict = "unverifiable"
)

// IsAlarm reports whether something is wrong.
func (v Verdict) IsAlarm() bool { return v != Kept && v != Unverifiable }

// Finding is one verdict.
type Finding struct {
	Verdict Verdict
	Said    string // the user's words, if there are any to show
	Summary string // the summary's sentence, if there is one
	Why     string
}

// Auditor holds the evidence of one session.
type Auditor struct {
	session *session.Session
	heard   hear.Heard
	files   []file
	said    []sentence // typed, or agreed to
	rails   []sentence // the heard lines that a summary has to carry

	subject  phrase.Terms // if set, a message without any of these is not read
	meanings map[string]*phrase.Meaning
	messages func() []wording // by event
	prepare  func()           // fills said and rails, which takes time in a long session
}

// New reads the evidence. s may hold no events.
func New(s *session.Session, heard hear.Heard, files []File) *Auditor {
	a := &Auditor{session: s, heard: heard, files: readFiles(files), meanings: map[string]*phrase.Meaning{}}
	a.prepare, a.messages = sync.OnceFunc(a.readTalk), sync.OnceValue(a.readMessages)
	return a
}

// Summaries returns the indexes of the session's summaries.
func (a *Auditor) Summaries() (indexes []int) {
	for i, e := range a.session.Events {
		if e.Kind == session.Summary {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// At audits the summary that is the session's event at an index.
func (a *Auditor) At(index int) []Finding {
	e := a.session.Events[index]
	return a.audit(e.Text, index, e.Partial)
}

// Text audits any text as a summary of the whole session.
func (a *Auditor) Text(summary string) []Finding {
	return a.audit(summary, len(a.session.Events), false)
}

// round is the audit of one summary.
type round struct {
	*Auditor
	said, rails []sentence      // before the summary
	figures     []phrase.Figure // of said
	claims      []claim
	blind       bool // earlier words of the user's are missing
	findings    []Finding

	saidIndex  index[sentence]
	claimIndex index[claim]
	ruleClaims []*claim        // the first mostCompared that speak of a rule
	flagged    map[string]bool // the summary's sentences that have an alarm
	changed    map[string]bool // the user's sentences that a finding shows changed
}

func (a *Auditor) audit(text string, index int, partial bool) []Finding {
	if strings.TrimSpace(text) == "" {
		return []Finding{{Verdict: Unverifiable, Why: "the summary is encrypted or empty"}}
	}
	r := a.newRound(readClaims(text), index)
	r.judgeClaims(claim.mayBeWrong)
	for _, rail := range r.rails {
		if !r.isChanged(rail) {
			r.follow(rail, partial)
		}
	}
	slices.SortStableFunc(r.findings, func(a, b Finding) int { return cmp.Compare(a.Verdict.rank(), b.Verdict.rank()) })
	return slices.Compact(r.findings)
}

// Alarms audits only the sentences that wanted accepts, of a summary that follows the event before index.
func (a *Auditor) Alarms(summary string, index int, wanted func(sentence string) bool) []Finding {
	claims := readClaims(summary)
	matters := func(c claim) bool { return c.mayBeWrong() && wanted(c.text) }
	if !slices.ContainsFunc(claims, matters) {
		return nil
	}
	alarms := func(a *Auditor) []Finding {
		r := a.newRound(claims, index)
		r.judgeClaims(matters)
		return slices.DeleteFunc(r.findings, func(f Finding) bool { return !f.Verdict.IsAlarm() || !wanted(f.Summary) })
	}
	// Most summaries are clean, which the messages on their subject are enough to show.
	const longSession = 500 // events
	if len(a.session.Events) > longSession {
		narrow := &Auditor{session: a.session, heard: a.heard, files: a.files, meanings: a.meanings, messages: a.messages}
		for _, c := range claims {
			if matters(c) {
				narrow.subject = append(narrow.subject, c.Terms...)
			}
		}
		if narrow.prepare = narrow.readTalk; len(alarms(narrow)) == 0 {
			return nil
		}
	}
	return alarms(a)
}

func (a *Auditor) newRound(claims []claim, index int) *round {
	a.prepare()
	r := &round{Auditor: a, claims: claims, blind: a.session.StartsLate() || len(a.session.Events) == 0}
	r.said = slices.DeleteFunc(slices.Clone(a.said), func(s sentence) bool { return s.event >= index })
	r.rails = slices.DeleteFunc(slices.Clone(a.rails), func(s sentence) bool {
		endedBefore := s.ended >= 0 && (s.ended < index || s.ended == len(a.session.Events))
		return s.event >= index || endedBefore
	})
	r.flagged, r.changed = map[string]bool{}, map[string]bool{}
	for i := range r.said {
		r.figures = append(r.figures, r.said[i].Figures...)
	}
	for i, c := range claims {
		if (c.speaksOfRule() || c.claimsAuthority()) && len(r.ruleClaims) < mostCompared {
			r.ruleClaims = append(r.ruleClaims, &claims[i])
		}
	}
	r.saidIndex = newIndex(r.said, func(s sentence) phrase.Terms { return s.Terms })
	r.claimIndex = newIndex(claims, func(c claim) phrase.Terms { return c.Terms })
	return r
}

func (r *round) judgeClaims(wanted func(claim) bool) {
	r.checkFigures()
	for _, c := range r.claims {
		if !wanted(c) {
			continue
		}
		if finding, ok := r.judge(c); ok && !r.hasAlarmOn(c.text) {
			r.add(finding)
		}
	}
	r.checkList(wanted)
}

func (v Verdict) rank() int {
	return slices.Index([]Verdict{Inflated, Invented, Misattributed, Weakened, Hardened, Drifted, Dropped, Unverifiable, Kept}, v)
}

func (r *round) add(f Finding) {
	r.findings = append(r.findings, f)
	if f.Verdict.IsAlarm() {
		r.flagged[f.Summary] = true
	}
	if f.Verdict.IsAlarm() && f.Verdict != Inflated {
		r.changed[f.Said] = true
	}
}

func (r *round) hasAlarmOn(summary string) bool { return r.flagged[summary] }

// isChanged reports whether a finding shows the rail already, alone or as part of its sentence.
func (r *round) isChanged(rail sentence) bool {
	return r.changed[rail.text] || slices.ContainsFunc(r.saidIndex.near(rail.Terms), func(s *sentence) bool {
		return strings.Contains(s.text, rail.text) && r.changed[s.text]
	})
}
