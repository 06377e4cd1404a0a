package session

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestOutlineRefusesWhatIsNotWhole(t *testing.T) {
	const record = `{"a":[1,-2.5e3,{"b":"c\"\\"}], "d" : null}`
	for end := range len(record) {
		if _, err := new(outliner).read(record[:end]); err == nil {
			t.Errorf("took %q", record[:end])
		}
	}
	for _, line := range []string{`{"a":}`, `{"a":1,}`, `{"a" 1}`, `{"a":tru}`, `{"a":[1}}`, `{"a":"cut{"b":"c"}`, `{"a":` + strings.Repeat("[", 1e6)} {
		if _, err := new(outliner).read(line); err == nil {
			t.Errorf("took %.40q", line)
		}
	}
}

func FuzzOutlineAgreesWithEncodingJSON(f *testing.F) {
	f.Add(`{"a":"x\\","b":"\\\"y\n\u00e9","c":{"d":[[[[[["deep"]]]]]],"e":true},"f":"last"}`)
	f.Add(`{ "a" : [ ] , "b" : { } , "c" : -0.5 }`)
	f.Fuzz(func(t *testing.T, line string) {
		record, err := new(outliner).read(line)
		var want map[string]json.RawMessage
		if !strings.HasPrefix(line, "{") || !utf8.ValidString(line) || json.Unmarshal([]byte(line), &want) != nil {
			return
		}
		if err != nil {
			t.Fatal(err)
		}
		got := map[string]string{}
		for field := range record.members() {
			var key string
			if err := json.Unmarshal([]byte(`"`+field[0].key+`"`), &key); err != nil {
				t.Fatal(err)
			}
			got[key] = field.raw()
		}
		for key, raw := range want {
			if got[key] != string(raw) || len(got) != len(want) {
				t.Errorf("%q is %s among %d fields, want %s among %d", key, got[key], len(got), raw, len(want))
			}
		}
	})
}
