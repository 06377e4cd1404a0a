package redact

import (
	"strings"
	"testing"
	"time"

	"handoff/internal/markdown"
)

// checkQuote checks what Quote promises for any text.
func checkQuote(t *testing.T, text string) {
	t.Helper()
	quoted := Quote(text)
	if again := Quote(quoted); again != quoted {
		t.Errorf("Quote(%q) = %q, and then %q", text, quoted, again)
	}
	if strings.Count(quoted, "\n") != strings.Count(text, "\n") {
		t.Errorf("Quote(%q) = %q, with other line breaks", text, quoted)
	}
	for _, written := range []string{quoted, markdown.Fold(quoted), markdown.Escape(quoted)} {
		if found := Find(written); len(found) > 0 {
			t.Errorf("Quote(%q) left %v in %q", text, found, written)
		}
	}
}

func TestQuoteRedacts(t *testing.T) {
	// Each value is invented, and split so that scanners pass over it.
	for _, c := range []struct{ form, value string }{
		{"  db_pwd: §", "letm" + "ein99"},
		{"**Password:** §", "Nimbu" + "s2000"},
		{"2FA code §, quick before it expires", "492" + " 817"},
		{"<password>§</password>", "Orch" + "id!55"},
		{"a senha do banco é §", "Giras" + "sol88"},
		{"ALTER USER app WITH PASSWORD '§';", "pine" + "cone"},
		{"api_key = '§'", "demo99" + "81live"},
		{"Authorization: Basic §", "YWxpY2U6b3Bl" + "bnNlc2FtZQ=="},
		{"aws configure set aws_secret_access_key §", "hT4mQ9/xZ2+pL7vB0nK5" + "wR8cY1dF6gJ3sA0eU9iO"},
		{"bearer § works on staging", "d41c9e7f" + "a2b85036"},
		{"client = Client(token=\"§\")", "9f1c2" + "ab47e"},
		{"Cookie: theme=dark; sid=§", "8f2k1m9x" + "0q7w3e5r"},
		{"CREATE USER bob IDENTIFIED BY '§';", "Lemu" + "r_909"},
		{"creds: §", "maria:Quok" + "ka_81"},
		{"curl -H 'X-Api-Key: §' localhost:8080", "4f9a1c" + "7e2b6d"},
		{"curl -u deploy:§ https://ci.example.org/api", "mossy" + "-rock7"},
		{"Das Kennwort für den Server lautet §", "Apfel" + "!baum7"},
		{"das Passwort ist §", "Sommer" + "regen42"},
		{"docker login -u bot -p § registry.example.org", "Whale" + "!Song3"},
		{"echo \"§\" | sudo -S apt update", "Badge" + "r!2022"},
		{"export DB_PASSWORD=§", "swor" + "dfish"},
		{"gh-sync --token § --dry-run", "a81kd" + "02mz7"},
		{"hasło to §", "Zubro" + "wka55"},
		{"here is the key, don't commit it: §", "e3b7a1f09c5d48e2" + "b6a4d7c0f1928374"},
		{"here's the OTP: §", "038" + "271"},
		{"het wachtwoord is §", "Fiets" + "bel31"},
		{"https://acct.blob.example.net/c/f?sv=2024-01-01&sig=§", "u7Hq%2Bz" + "R4mKd9%3D"},
		{"https://files.example.org/a.zip?Expires=1790000000&Signature=§", "Qm9x2LrT" + "8vKd~aP4"},
		{"I changed the root password to § yesterday", "Kestre" + "l#4410"},
		{"JWT secret = §", "keybo" + "ardcat"},
		{"keytool -list -storepass § -keystore app.jks", "chang" + "eit99"},
		{"la contraseña es §", "Maripo" + "sa2023"},
		{"la password è §", "Tra" + "monto!9"},
		{"le mot de passe est §", "Croiss" + "ant#12"},
		{"license key §", "K7QP2-9XM4T" + "-BD83V-HW6RC"},
		{"log in as tester with password §", "butter" + "scotch"},
		{"login is admin / §", "Pa55" + "word!"},
		{"machine api.example.org login ci password §", "gr4" + "nite"},
		{"MAPS_KEY=§", "k9d2m" + "4x7q1"},
		{"my password's §", "ilov" + "ecats"},
		{"my ssh key's passphrase is \"§\"", "seven gre" + "en bottles"},
		{"mysql -u root -p§ shop", "Falco" + "n2020"},
		{"new password -> §", "Junipe" + "r_2025"},
		{"ok the secret should be § now", "Mango." + "Tango.5"},
		{"open https://app.example.org/reset?token=§", "5e8a0c" + "3f71b2"},
		{"openssl pkcs12 -export -passout pass:§ -out a.p12", "waln" + "ut55"},
		{"passphrase: §", "purple monkey " + "dishwasher lamp"},
		{"Password (staging): §", "Opal-R" + "iver-19"},
		{"password:\n\n```\n§\n```", "Tr0mbo" + "ne_Sky"},
		{"psql postgres://app:§@db.internal/app", "sunf" + "lower"},
		{"pw for the grafana box: §", "tinfoi" + "l-otter"},
		{"recovery codes: §", "4821-9930" + " 1177-2048"},
		{"redis-cli -h cache -a § ping", "r3d1s" + "Rocks"},
		{"seed phrase: §", "abandon velvet ribbon orbit lunch tiss" + "ue canyon hover mimic pluck dune ozone"},
		{"Server=db;User Id=sa;Password=§;Encrypt=true", "Gl@c" + "ier88"},
		{"Set-Cookie: §; Path=/", "PHPSESSID=r2t5uvjq435r4" + "q7ib3vtdjq120"},
		{"Signing password: `§`", "heron-po" + "lka-7714"},
		{"SMTP_PASS=\"§\"", "wet pa" + "int 12"},
		{"sshpass -p '§' ssh pi@box", "tea" + "pot"},
		{"the admin password is § if you need to get in", "Marig" + "old77!"},
		{"the api key is §", "7c1e4b9a-52d3-4f80" + "-a6b7-0e9d3c58f214"},
		{"the door passcode is §", "902" + "10"},
		{"the password for the read replica on the eu cluster is §", "Fjord_" + "Horse6"},
		{"the password is §.", "drag" + "onfly"},
		{"The PIN is §.", "48" + "21"},
		{"the webhook secret is §", "shh-very" + "-quiet-42"},
		{"Token for the staging tenant:\n§", "b2f0c7de-91aa-4c35" + "-8e17-6d40f9a3c1b8"},
		{"try this one §", "q7x2m9k4v8b3n6z1" + "c5j0w2r8t4y7p3d9"},
		{"use § as the password", "Blue$" + "ky2019"},
		{"user: ops  pass: §", "Tund" + "ra#7"},
		{"verification code is §", "771" + "204"},
		{"{\"clientSecret\": \"§\"}", "pumpkin" + "-latte-9"},
		{"| password | § |", "Cobalt" + "-Fern-3"},
		{"§ is the code from my authenticator", "583" + "920"},
		{"§ is the wifi password", "hunter2" + "hunter2"},
		{"§", "Zk8qP3vN7xLm2RtY" + "9wBc4HdJ6sFg1AeU"},
		{"пароль от базы: §", "Berez" + "ka2021"},
		{"パスワードは§です", "sakur" + "a2024"},
		{"数据库密码是§", "Lotu" + "s8899"},
		{"비밀번호는 §", "Hanga" + "ng77!"},
		{"PGPASSWORD=§ psql -h db", "john." + "doe99"},
		{"mysql://ops:§@db.example.org/a", "Fern" + "Gully31!"},
		{"DB_PASS: §", "marma" + "lade"},
		{"the code is §, just got it", "739" + "201"},
		{"root:§@tcp(db:3306)/app", "Sec" + "r3t99"},
		{"mysql -uroot -p'§' db", "two " + "words"},
		{"§", "Tiger" + "!Lily8"},
	} {
		text := strings.Replace(c.form, "§", c.value, 1)
		if got, want := Quote(text), strings.Replace(c.form, "§", replacement, 1); got != want {
			t.Errorf("Quote(%q) = %q, want %q", text, got, want)
		}
		checkQuote(t, text)
	}
}

func TestQuoteKeeps(t *testing.T) {
	for _, text := range []string{
		"\"integrity\": \"sha512-Zk8qP3vN7xLm2RtY9wBc4HdJ6sFg1AeUZk8qP3vN7xLm2RtY9wBc4HdJ6sFg1AeU==\"",
		"<li key={item.id}>",
		"all 42 tests pass: 0 failures",
		"API_KEY=<your-key-here>",
		"Authorization: Bearer $TOKEN",
		"const apiKey = process.env.API_KEY",
		"das Passwort ist abgelaufen",
		"docker run -p 8080:80 nginx",
		"docker run -u 1000:1000 alpine",
		"each line is a key: value pair",
		"Enter your password:\nPermission denied, please try again.",
		"export DB_PASSWORD=$DB_PASSWORD",
		"fixed in 3f9c2a7e1b4d8c6f0a5e9d2b7c1f4a8e6d0b3c59",
		"foreign key fk_orders_2024 is deferred",
		"func login(user string, password string) error",
		"git push -u origin feature/login2",
		"git@github.com:acme/app.git",
		"https://example.org/search?q=token&page=2",
		"https://github.com/acme/app/commit/3f9c2a7e1b4d8c6f0a5e9d2b7c1f4a8e6d0b3c59",
		"Key decisions:\n- use SQLite3 for storage",
		"KEY_FILE=/etc/app/tls.key",
		"la contraseña es incorrecta",
		"le mot de passe est obligatoire",
		"max_tokens=4096",
		"mkdir -p build/out2",
		"my password is too short",
		"OAuth2 is the token format we settled on",
		"order number 112-4839201-7754410 was refunded",
		"pass --password to skip the prompt",
		"password = request.form[\"password\"]",
		"password reset emails go out at 09:00",
		"password: ${{ secrets.DB_PASSWORD }}",
		"password: ********",
		"password: string;",
		"PASSWORD_MIN_LENGTH=12",
		"passwords use argon2id now",
		"pin react to 18",
		"pin the version to 1.24.3",
		"postgres://app@db.internal:5432/app",
		"PWD=/home/dev/app",
		"request id 7c1e4b9a-52d3-4f80-a6b7-0e9d3c58f214 failed",
		"rotate the token by 2026-03-01",
		"secret: true",
		"see internal/auth/token_v2_refresh_test.go",
		"sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08",
		"sort --key=2 data.txt",
		"ssh -p 2222 pi@box",
		"ssh key is ~/.ssh/id_ed25519",
		"status code 4004 is ours",
		"TestParseHTTP2FrameWithPadding128Bytes fails",
		"the cache key is `build-linux-amd64`",
		"the cookie is SameSite=Lax",
		"the exit code is 137",
		"the first pass is O(n2)",
		"the key `retryCount` is missing from the JSON",
		"the key is ed25519",
		"the key is to keep it simple",
		"the key was added in v2.14.0",
		"the next token is `IDENT`",
		"the password field is `passwordConfirm2`",
		"the password is hashed with bcrypt",
		"the password is wrong.",
		"the password must be at least 12 characters",
		"the primary key is user_id",
		"the secret is in AWS Secrets Manager",
		"the secret is named prod-db-credentials",
		"the token bug is #4821",
		"the token expires in 3600s",
		"the token is invalid",
		"the token limit is 200000",
		"token = getToken(user)",
		"TOKEN_URL=https://auth.example.org/oauth2/token",
		"unexpected token '<' at line 14",
		"use --token-file ./token.txt",
		"we used 14500 tokens on that",
		"пароль не подходит",
		"密码已过期，请重置",
		"pin it to 2024",
		"tests pass on go1.26.8",
		"the code is 4004",
		"connect(password=db_password)",
		"remove the token and password fields.",
		"at renderRoot$1 (bundle.js:1200)",
	} {
		if got := Quote(text); got != text {
			t.Errorf("Quote(%q) = %q", text, got)
		}
	}
}

func TestQuoteEndsWhereverItsReachDoes(t *testing.T) {
	for gap := reachBytes - 20; gap <= reachBytes; gap++ {
		checkQuote(t, "sshpass -p"+strings.Repeat(" ", gap)+"Otter"+"12345")
	}
}

func TestQuoteIsLinear(t *testing.T) {
	for _, piece := range []string{"key=", "password ", "pw: a1b2c9 ", "pin 1111,", " -p", "cookie:a=", "://a:", "token\n", "密码", "aB3"} {
		start := time.Now()
		Quote(strings.Repeat(piece, 100_000/len(piece)))
		// Far above the usual time, and far below a quadratic one.
		if took := time.Since(start); took > 10*time.Second {
			t.Errorf("100 KB of %q took %v", piece, took)
		}
	}
}
