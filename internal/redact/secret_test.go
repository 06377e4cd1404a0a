package redact

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// The credentials here are generated, so that scanners find none in this file.
const (
	hex    = "0123456789abcdef"
	base32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
	base62 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
)

type generator struct{ *rand.Rand }

func seeded() generator { return generator{rand.New(rand.NewPCG(1, 2))} }

func (g generator) text(alphabet string, length int) string {
	out := make([]byte, length)
	for i := range out {
		out[i] = alphabet[g.IntN(len(alphabet))]
	}
	return string(out)
}

func pem(edge string) string { return "-----" + edge + " RSA PRIVATE" + " KEY-----" }

type sample struct{ kind, before, secret, after string }

func (g generator) samples() []sample {
	key := g.text(base62, 64) + "\n" + g.text(base62, 64) + "\n" + g.text(base62, 10) + "=="
	return []sample{
		{"GitHub token", "use ", "ghp_" + g.text(base62, 36), "."},
		{"GitHub token", "GH_TOKEN=", "github_pat_" + g.text(base62, 22) + "_" + g.text(base62, 59), ""},
		{"GitHub token", "https://bot:", "ghs_" + g.text(base62, 36), "@git.acme.io/a"},
		{"GitLab token", `first\n`, "glpat-" + g.text(base62, 20), ". Next"},
		{"Anthropic key", "`", "sk-ant-" + "api03-" + g.text(base62+"-_", 93) + "AA", "`"},
		{"OpenAI key", "İ ", "sk-proj-" + g.text(base62+"-_", 120), ""},
		{"API key", "(", "sk-" + g.text(hex, 32), ")"},
		{"AWS access key", "id ", "AKIA" + g.text(base32, 16), ","},
		{"API key", "aws_secret_access_key = ", g.text(base62, 20) + "/" + g.text(base62, 19), "\n"},
		{"Google API key", "?k=", "AIza" + g.text(base62, 35), "&q=1"},
		{"Slack token", "", "xoxb-" + g.text(hex[:10], 12) + "-" + g.text(base62, 24), ""},
		{"Stripe key", "", "sk_live_" + g.text(base62, 24), ""},
		{"npm token", "_authToken=", "npm_" + g.text(base62, 36), ""},
		{"JSON web token", "Bearer ", "eyJ" + g.text(base62, 30) + ".eyJ" + g.text(base62, 60) + "." + g.text(base62, 43), "."},
		{"private key", "key:\n", pem("BEGIN") + "\n" + key + "\n" + pem("END"), "\ndone"},
		{"private key", `"`, pem("BEGIN") + `\n` + strings.ReplaceAll(key, "\n", `\n`) + `\n` + pem("END"), `"`},
		{"private key", "", pem("BEGIN") + "\n" + key, "\n\nThat is all I have."},
		{"password in a URL", "postgres://app:", g.text(base62, 20), "@localhost:5432/app"},
		{"password in a URL", "redis://:", "Walnut" + "@77", "@cache.acme.io"},
		{"authorization header", "-H 'Authorization: Bearer ", g.text(base62, 32), "'"},
		{"authorization header", "Authorization: Basic ", g.text(base62, 30) + "==", ""},
		{"password", "DB_PASSWORD=", g.text(base62, 20), " make run"},
		{"password", "**Password:** `", "k9&T" + "q2!x7Lw", "`"},
		{"password", "Keystore password: `", "heron-" + "polka-7714", "`"},
		{"password", "Das Passwort: ", "Regen" + "tag42", "."},
		{"API key", "secretkey=", g.text(base62, 32), ""},
		{"API key", `{"apiKey": "`, g.text(hex, 32), `"}`},
		{"access token", "the token is ", g.text(base62, 32), "."},
	}
}

func TestFindAndSecrets(t *testing.T) {
	for _, s := range seeded().samples() {
		text := s.before + s.secret + s.after
		want := Secret{len(s.before), len(s.before) + len(s.secret), s.kind}
		if got := Find(text); len(got) != 1 || got[0] != want {
			t.Errorf("Find(%q) = %v, want %v", text, got, want)
		}
		if got := Secrets(text); got != s.before+"REDACTED"+s.after {
			t.Errorf("Secrets(%q) = %q", text, got)
		}
	}
}

func TestFewGeneratedSecretsPassForWords(t *testing.T) {
	g, missed, total := seeded(), 0, 0
	for range 400 {
		for _, s := range g.samples() {
			total++
			if len(Find(s.before+s.secret+s.after)) == 0 {
				missed++
			}
		}
	}
	t.Logf("missed %d of %d", missed, total)
	if missed*100 > total {
		t.Error("that is over 1%")
	}
}

func TestFindIsQuiet(t *testing.T) {
	g := seeded()
	for _, text := range []string{
		"", "password=", "token", "://@", "bearer ",
		"fixed in " + g.text(hex, 40),
		"image@sha256:" + g.text(hex, 64),
		"token: 7c9e6679-7425-40de-944b-e07fc1f90ae7",
		"cache_key: " + g.text(hex, 32),
		"nextPageToken=" + g.text(base62, 32),
		"api_key: pk_live_" + g.text(base62, 24),
		"password=$DB_PASSWORD_2 api_key: ${{ secrets.S3_API_KEY }} token=<paste-it-here>",
		"api_key = os.environ['OAUTH2_V3_KEY']",
		"token = base64UrlEncodeSha256Digest",
		"secret: prod-eu1-oauth2-client-v3",
		"password: hashPw2(u1.pw3)",
		"private_key: ~/.ssh/id_ed25519_k8s",
		"Admin password: in the vault. password: DB_PASSWORD_V2, password: argon2id, password: 2026-03-01",
		"second pass: 1200ms/op", "password: vault/prod-2024/db", "the password is base64-encoded",
		"Password: required. The token is short-lived.",
		"max_token: 200000000000000000",
		"ghp_" + strings.Repeat("x", 36),
		"ghp_" + "abcdefghijklmnopqrstuvwxyz0123456789",
		"api_key=a1b2c3d4e5f6a7b8c9",
		"api_key=" + g.text(base62, 20) + "...",
		"sk-ant-" + "api03-put-the-key-from-the-console-here",
		"AKIA" + "IOSFODNN7" + "EXAMPLE",
		"task-" + g.text(hex, 32),
		"npm_config_registry_and_other_long_variable_names",
		"postgres://app:app@db/app mysql://root:local123@127.0.0.1/a",
		"amqp://user:password1@mq.acme.io https://me:${PAT_2}@acme.io ssh://git@acme.io:2222/a",
		"http://acme.io:8080?to=me2@acme.io",
		"Authorization: Bearer YOUR_ACCESS_TOKEN_GOES_HERE",
		"bearer authentication/authorization",
		pem("BEGIN") + "\n...\n" + pem("END"),
		"it starts with " + pem("BEGIN") + ", see " + g.text(hex, 40),
	} {
		if found := Find(text); len(found) > 0 {
			t.Errorf("Find(%q) = %v", text, found)
		}
	}
}

func TestNothingIsFoundAfterRedaction(t *testing.T) {
	g := seeded()
	for range 2000 {
		samples, text := g.samples(), ""
		for range 4 {
			s := samples[g.IntN(len(samples))]
			whole := s.before + s.secret + s.after
			text += whole[:len(whole)-g.IntN(2)*g.IntN(len(whole))] + g.text(" \n=:@/", g.IntN(2))
		}
		end := 0
		for _, secret := range Find(text) {
			if secret.Start < end || secret.End <= secret.Start {
				t.Fatalf("Find(%q) is out of order at %v", text, secret)
			}
			end = secret.End
		}
		if found := Find(Secrets(text)); len(found) > 0 {
			t.Fatalf("Secrets(%q) left %v", text, found)
		}
		checkQuote(t, text)
	}
}
