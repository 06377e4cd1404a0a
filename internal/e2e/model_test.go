package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"
)

// purpose is what a client wants from the model.
type purpose int

const (
	aside   purpose = iota // a title, for instance
	working                // the next step of a turn
	summary
)

// request is one call that reached the model.
type request struct {
	purpose purpose
	text    string // every string in it
	tools   []string
}

// reply is what the model does next.
type reply struct {
	text   string
	tool   string // its name for the client
	input  object // nil for a tool that takes the text as it is
	tokens int    // the size of the context that it reports
}

// object is JSON in an API's or a tool's own shape.
type object = map[string]any

// api is a wire format. It calls ask for each request that a model would have to answer.
type api func(w http.ResponseWriter, r *http.Request, body gjson.Result, ask func(purpose) reply)

// model is a scripted model on the loopback interface.
type model struct {
	url string

	mu       sync.Mutex
	summary  string
	closing  string  // ends a turn, and answers an aside
	script   []reply // for the next working requests; after it, the model ends the turn
	requests []request
}

func startModel(t *testing.T, serve api) *model {
	m := &model{closing: "Done.", summary: "1. Primary Request and Intent:\n   Tidy the invoice module.\n\n2. Pending Tasks:\n   - None."}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodConnect || r.URL.Host != "" {
			t.Logf("refused a request for %s", r.Host)
			http.Error(w, "no network in tests", http.StatusForbidden)
			return
		}
		data, err := io.ReadAll(r.Body)
		if err != nil {
			return // the client has gone
		}
		body := gjson.ParseBytes(data)
		serve(w, r, body, func(p purpose) reply {
			return m.answer(request{p, allText(body), strings.Fields(allText(body.Get("tools.#.name")))})
		})
	}))
	t.Cleanup(server.Close)
	m.url = server.URL
	return m
}

func (m *model) answer(r request) reply {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.requests = append(m.requests, r)
	next := reply{text: m.closing}
	if r.purpose == summary {
		next.text = m.summary
	} else if r.purpose == working && len(m.script) > 0 {
		next, m.script = m.script[0], m.script[1:]
	}
	return next
}

// summarises sets the text of the summaries from now on.
func (m *model) summarises(text string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.summary = text
}

// answers sets the text of every reply that no script gives.
func (m *model) answers(text string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.closing = text
}

// during plays a script while run runs, and returns the requests that came.
func (m *model) during(script []reply, run func()) exchange {
	m.mu.Lock()
	m.script, m.requests = script, nil
	m.mu.Unlock()
	run()
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.requests
}

func allText(value gjson.Result) string {
	if value.Type != gjson.JSON {
		return value.Str
	}
	var parts []string
	for _, item := range value.ForEach {
		if text := allText(item); text != "" {
			parts = append(parts, text)
		}
	}
	return strings.Join(parts, "\n")
}

// exchange is the requests of one run of a client.
type exchange []request

// first returns the text of the first request with a purpose.
func (e exchange) first(t *testing.T, p purpose) string {
	t.Helper()
	reversed := slices.Clone(e)
	slices.Reverse(reversed)
	return reversed.last(t, p)
}

// last returns the text of the last request with a purpose.
func (e exchange) last(t *testing.T, p purpose) string {
	t.Helper()
	for i := len(e) - 1; i >= 0; i-- {
		if e[i].purpose == p {
			return e[i].text
		}
	}
	t.Fatalf("none of the %d requests has purpose %d", len(e), p)
	return ""
}
